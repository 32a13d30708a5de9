"""No command destroys what it was given, or anything unlike what it writes."""

import os
import shutil
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import zici
from tests.helpers import ROOT
from tests.samples import SAMPLES, saved
from zici.cli import app
from zici.errors import OutputError, SettingError

MODEL = ROOT / "tests" / "saved" / "format-1.zici"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix's files and limits")


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(MODEL, "bot.zici")
    rows = SAMPLES["jsonl"]["a.jsonl"]
    files = {"train.jsonl": rows, "test.jsonl": rows, "lists.yml": SAMPLES["lists"]["a.yml"]}
    saved(files | {"train/a.csv": SAMPLES["csv"]["a.csv"]}, "data")
    saved(SAMPLES["rasa-project"] | {"domain.yml": b"intents: [ride]\n"}, "rasa")
    saved(SAMPLES["seq-in"], "seq")
    saved({"devices.txt": "台灯\n".encode(), "texts.txt": "开灯\n".encode()}, ".")


def zici_(command):
    return CliRunner().invoke(app, command.split()).exception


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("command", "inputs"),
    [
        *(
            (f"convert data rasa/data seq/seq.in --to {to} -o", "data rasa seq")
            for to in ("jsonl", "csv", "rasa", "lists", "columns")
        ),
        ("train data rasa seq/seq.in --dictionary devices.txt -o", "data rasa seq devices.txt"),
        ("evaluate bot.zici data --values device=devices.txt --report", "."),
        ("cross-validate data rasa seq/seq.in --report", "."),
        ("adjust bot.zici --values device=devices.txt -o", "data devices.txt"),
        ("parse bot.zici -i texts.txt --values device=devices.txt -o", "."),
        ("embed bot.zici -i data/train.jsonl -o", "."),
    ],
)
def test_no_output_replaces_a_data_file(command, inputs):
    before = contents()
    targets = [path for path in before if any(map(path.is_relative_to, inputs.split()))]
    assert targets
    for target in targets:
        assert isinstance(zici_(f"{command} {target}"), SettingError), target
    assert contents() == before


def test_a_file_of_an_input_folder_is_safe_under_another_name():
    os.link("data/test.jsonl", "other.jsonl")
    assert "an input" in str(zici_("convert data --to jsonl -o other.jsonl"))
    assert "an input" in str(zici_("convert seq/seq.in --to seq-in -o seq"))


@pytest.mark.parametrize(
    "command",
    [
        *(f"convert data --to {to} -o out{end}" for to, end in [("jsonl", ""), ("rasa", ".yml")]),
        *(f"convert data --to {to} -o out" for to in ("csv", "columns", "seq-in")),
        *(f"parse bot.zici -i data/test.jsonl -o out{end}" for end in ("", ".csv", ".json")),
        "embed bot.zici 开灯 -o out.npy",
        "parse bot.zici 开灯 -o out.parquet",
        "adjust bot.zici -o bot.zici",
        "evaluate bot.zici data --report data/report.html",
    ],
)
def test_a_command_may_be_run_again(command):
    assert (zici_(command), zici_(command)) == (None, None)


def test_lists_that_were_not_asked_for_replace_only_their_like():
    Path("out.lists.yml").write_text("values: {to: [a]}")
    before = contents()
    assert "out.lists.yml" in str(zici_("convert data --to jsonl -o out.jsonl"))
    assert contents() == before


@posix_only
def test_permissions_links_and_pipes_stay():
    Path("bot.zici").chmod(0o600)
    Path("link.zici").symlink_to("bot.zici")
    assert not zici_("adjust link.zici -o link.zici --threshold 0.25")
    assert Path("link.zici").is_symlink() and zici.load("bot.zici").threshold == 0.25
    assert stat.S_IMODE(Path("bot.zici").stat().st_mode) == 0o600
    os.mkfifo("pipe")
    assert "pipe" in str(zici_("convert data --to jsonl -o pipe"))
    with pytest.raises(OutputError, match="pipe"):
        zici.load(MODEL).save("pipe")
    assert Path("pipe").is_fifo()


@posix_only
@pytest.mark.parametrize(
    ("command", "unbuffered"),
    [("convert seq --to jsonl", "1"), ("parse bot.zici 开灯", ""), ("info bot.zici", "")],
)
def test_standard_output_past_a_size_limit_fails_in_one_line(command, unbuffered):
    import resource

    with Path("out").open("wb") as out:
        done = subprocess.run(
            [sys.executable, "-B", "-m", "zici", *command.split()],
            stdout=out,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONUNBUFFERED": unbuffered},
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20)),
        )
    assert (done.returncode, done.stderr) == (1, b"error: <stdout>: cannot write: File too large\n")
