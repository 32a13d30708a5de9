"""The commands on a GBK console, as on Chinese Windows, with text that GBK lacks."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import zici
from tests.helpers import ROOT
from tests.server.process import serving

SAVED = ROOT / "tests" / "saved" / "format-1.zici"
TEXT = "🥵幫我打開風扇𠮷"
ROWS = [(TEXT, "開🔛"), (TEXT, "開🔛"), ("開燈💡", "開🔛"), ("關燈", "关"), ("關掉電視", "关")]
CONSOLE = {
    "PYTHONIOENCODING": "gbk",
    # Few machines have a GBK locale. In ASCII too, a file opened with no encoding goes wrong.
    "LC_ALL": "C",
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
    "TERM": "xterm",
}


@pytest.fixture(autouse=True)
def on_a_gbk_console(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, value in CONSOLE.items():
        monkeypatch.setenv(name, value)
    lines = [json.dumps({"text": text, "intent": intent}) for text, intent in ROWS]
    (tmp_path / "data.jsonl").write_text("\n".join(lines))


def run(*arguments, stdin=b"", status=0, stderr=subprocess.PIPE):
    command = [sys.executable, "-m", "zici", *map(str, arguments)]
    done = subprocess.run(command, input=stdin, stdout=subprocess.PIPE, stderr=stderr)
    assert done.returncode == status, done.stderr
    return done


def shown(content):
    """The console's text, with each escape put back as its character."""
    return content.decode("gbk").encode("ascii", "backslashreplace").decode("unicode_escape")


def on_a_terminal(*arguments):
    """What the command draws on standard error."""
    screen, terminal = pytest.importorskip("pty").openpty()

    def watch():
        drawn = b""
        with suppress(OSError):  # How Linux says that the other end has closed.
            while block := os.read(screen, 1 << 16):
                drawn += block
        os.close(screen)
        return drawn

    with ThreadPoolExecutor(1) as watcher:
        drawn = watcher.submit(watch)
        try:
            run(*arguments, stderr=terminal)
        finally:
            os.close(terminal)
        return drawn.result().decode("gbk")


def test_train_then_describe_and_evaluate():
    drawn = on_a_terminal("train", "data.jsonl", "-o", "bot.zici", "--set", "epochs=2")
    assert "100%" in drawn and "幫我打開風扇" in drawn
    assert "\\u2501" not in drawn, "the bar is drawn with characters that the console has"
    assert "開🔛" in shown(run("info", "bot.zici").stdout)
    assert "開🔛" in json.loads(run("info", "bot.zici", "--json").stdout.decode("gbk"))["intents"]
    scores = run("evaluate", "bot.zici", "data.jsonl", "--json").stdout.decode("gbk")
    assert set(json.loads(scores)["intents"]) == {"開🔛", "关"}


def test_the_scores_table_and_the_report(tmp_path):
    table = run("evaluate", SAVED, "data.jsonl", "--report", "report.html").stdout.decode("gbk")
    assert "Intent accuracy" in table
    assert TEXT in (tmp_path / "report.html").read_text("utf-8")


def test_findings_show_every_character():
    assert f"'{TEXT}' is also at" in shown(run("check", "data.jsonl", "--quick").stdout)


def test_converted_data_is_utf_8_whatever_the_console():
    assert f"{TEXT},開🔛" in run("convert", "data.jsonl", "--to", "csv").stdout.decode("utf-8")


def test_help_and_usage_errors_are_drawn_in_plain_characters():
    for screen in run("parse", "--help").stdout, run("parse", status=2).stderr:
        assert "MODEL" in screen.decode("ascii")
        assert b"\\u" not in screen


def test_an_error_is_one_readable_line(tmp_path):
    row = {"text": "开灯", "slots": [{"name": "設備💡", "start": 1, "end": 5}]}
    (tmp_path / "bad.jsonl").write_text(json.dumps(row))
    [line] = shown(run("check", "bad.jsonl", status=1).stderr).splitlines()
    assert line.startswith("error: bad.jsonl:1: slot '設備💡'")


def test_text_piped_in_as_gbk_needs_its_encoding_named():
    typed = "幫我打開風扇\r\n".encode("gbk")
    assert b"--encoding" in run("parse", SAVED, stdin=typed, status=1).stderr
    printed = run("parse", SAVED, "--encoding", "gbk", stdin=typed).stdout.decode("gbk")
    assert json.loads(printed) == zici.load(SAVED).parse("幫我打開風扇").to_dict()


def test_spawned_workers_keep_every_character(tmp_path):
    (tmp_path / "texts.txt").write_text(f"{TEXT}\n" * 5000, encoding="utf-8")
    drawn = on_a_terminal("parse", SAVED, "-i", "texts.txt", "-o", "out.jsonl", "--workers", 2)
    assert "Wrote 5,000 rows" in drawn and "\\u" not in drawn
    rows = (tmp_path / "out.jsonl").read_text("utf-8").splitlines()
    assert [json.loads(row) for row in rows] == [zici.load(SAVED).parse(TEXT).to_dict()] * 5000


def test_spawned_servers_take_values_that_the_console_lacks(tmp_path):
    (tmp_path / "devices.txt").write_text("𠮷祥燈\n", encoding="utf-8")
    with serving(SAVED, tmp_path, "--values", "device=devices.txt", workers=2) as server:
        assert server.parse("打開𠮷祥燈")["slots"][-1]["value"] == "𠮷祥燈"
