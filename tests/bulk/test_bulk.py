import csv
import io
import json
import os
import re
import signal
import subprocess
import sys
import time
from datetime import UTC, datetime
from itertools import accumulate, cycle, islice
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import zici
from tests.helpers import ROOT, run_zici
from zici.bulk import BatchParser, outputs, parquet
from zici.bulk.formats import choose_input
from zici.bulk.lines import TextLines
from zici.bulk.progress import Progress
from zici.bulk.run import run
from zici.bulk.tasks import Parse
from zici.cli import app
from zici.data.prediction import PredictedSlot
from zici.errors import ZiciError
from zici.io import lines
from zici.io.source import Source

TEXTS = ["打开台灯", "播放周董的晴天", "明天早上七点叫我"]
INTENTS = ["TurnOn", "PlayMusic", "SetAlarm"]
WHEN = "2026-05-01T09:00"
posix_only = pytest.mark.skipif(os.name != "posix", reason="sends signals")


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")


@pytest.fixture
def cli(assistant_path):
    """The command in this process, which is quicker. Gives its JSON rows, messages and error."""

    def invoke(*arguments, stdin=None, command="parse", model=assistant_path):
        result = CliRunner().invoke(app, [command, str(model), *map(str, arguments)], input=stdin)
        if result.exception and not isinstance(result.exception, ZiciError):
            raise result.exception
        result.rows, result.error = json_rows(result.stdout), str(result.exception or "")
        return result

    return invoke


@pytest.fixture
def start(assistant_path):
    """The command in a new process, with pipes."""
    started = []

    def popen(*arguments):
        command = [sys.executable, "-m", "zici", "parse", assistant_path, *map(str, arguments)]
        pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        started.append(subprocess.Popen(command, **pipes, bufsize=0))
        return started[-1]

    yield popen
    for process in started:
        with process:
            process.kill()


def json_rows(text):
    return [json.loads(line) for line in text.splitlines()]


def save(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def save_rows(name, rows):
    if name.endswith(".parquet"):
        pq.write_table(pa.Table.from_pylist(rows), name)
    elif name.endswith(".jsonl"):
        save(name, "\n".join(map(json.dumps, rows)))
    elif name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        for cells in rows[0], *(row.values() for row in rows):
            book.active.append(list(cells))
        book.save(name)
    else:
        separator = "\t" if name.endswith(".tsv") else ","
        table = [rows[0], *(row.values() for row in rows)]
        save(name, "\n".join(separator.join(cells) for cells in table))
    return name


def load_rows(name):
    if name.endswith(".parquet"):
        return pq.read_table(name).to_pylist()
    if name.endswith(".xlsx"):
        header, *rows = openpyxl.load_workbook(name).active.values
        return [dict(zip(header, row, strict=True)) for row in rows]
    text = Path(name).read_bytes().decode("utf-8-sig")
    if name.endswith(".jsonl"):
        return json_rows(text)
    separator = "\t" if name.endswith(".tsv") else ","
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def test_results_are_the_librarys(cli, assistant_model):
    texts = [*TEXTS, "", "请打开\n风扇", "打开台灯，再关掉空调"]
    when = datetime.fromisoformat(WHEN)
    for flags in [], ["--commands"]:
        wanted = assistant_model.parse_many(texts, reference_time=when, commands=bool(flags))
        assert cli(*texts, "--reference-time", WHEN, *flags).rows == [
            json.loads(prediction.to_json()) for prediction in wanted
        ]


def test_explain(cli, assistant_model):
    [row] = cli(TEXTS[1], "--explain").rows
    wanted = [(w.text, w.weight) for w in assistant_model.explain(TEXTS[1])]
    assert [(w["text"], w["weight"]) for w in row["explanation"]] == wanted != []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_blank_line_and_a_last_line_with_no_newline_count(cli, encoding):
    content = f"{TEXTS[0]}\r\n\r\n{TEXTS[1]}".encode(encoding)
    flags = ["--encoding", encoding.removesuffix("-sig")]
    for result in cli(*flags, stdin=content), cli("-i", save("in.txt", content), *flags):
        found = [(row["text"], row["intent"]) for row in result.rows]
        assert found == [(TEXTS[0], "TurnOn"), ("", None), (TEXTS[1], "PlayMusic")]


@given(text=st.text("a灯🥵 \r\n\u2028\x0c", max_size=20), block=st.integers(1, 9))
def test_lines_do_not_depend_on_where_reads_end(tmp_path_factory, text, block):
    path = tmp_path_factory.getbasetemp() / "lines.txt"
    path.write_bytes(text.encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lines, "_BLOCK_BYTES", block)
        rows = [row for chunk in TextLines(Source(path, "in")).chunks(2) for row in chunk.rows()]
    wanted = [line.removesuffix("\n") for line in io.StringIO(text, newline=None)]
    assert [(row.number, row.fields["text"]) for row in rows] == list(enumerate(wanted, 1))


def test_a_gbk_console_loses_no_character(assistant_path):
    text = "🥵打开风扇é"
    result = run_zici("parse", assistant_path, stdin=text, env={"PYTHONIOENCODING": "gbk"})
    assert [row["text"] for row in json_rows(result.stdout)] == [text]


def test_a_result_is_one_line_for_any_tool(cli):
    assert [row["text"] for row in cli("开\u2028\u2029\x85灯").rows] == ["开\u2028\u2029\x85灯"]


def test_a_small_run_imports_nothing_heavy(assistant_path):
    result = run_zici("parse", assistant_path, stdin="开灯", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\w+)", result.stderr))
    assert "onnxruntime" in imported
    assert not imported & {"multiprocessing", "pyarrow", "rich", "ray", "torch", "xlsxwriter"}


@given(
    st.sampled_from(
        [
            (pa.string(), st.text()),
            (pa.bool_(), st.booleans()),
            (pa.int64(), st.integers(-(2**63), 2**63 - 1)),
            (pa.float64(), st.floats(allow_nan=False) | st.integers(-9, 9)),
        ]
    ).flatmap(lambda kind: st.tuples(st.just(kind[0]), st.lists(st.none() | kind[1])))
)
def test_a_column_is_what_arrow_would_make_of_it(column):
    type, values = column
    built = parquet._flat_array(values, type)
    built.validate(full=True)
    assert built.equals(pa.array(values, type))


@pytest.mark.parametrize("name", ["in.parquet", "in.csv"])
def test_parquet_does_not_load_pandas(assistant_path, name):
    source = save_rows(name, [{"id": "7", "text": "开灯"}])
    arguments = "parse", assistant_path, "-i", source, "-o", "out.parquet"
    result = run_zici(*arguments, env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "pyarrow.parquet" in result.stderr and "pandas.core" not in result.stderr
    assert pd.read_parquet("out.parquet")["text"].tolist() == ["开灯"]


@pytest.mark.parametrize("flags", [[], ["--workers", 2]])
def test_a_co_process_gets_each_answer_before_its_next_line(start, flags):
    process = start(*flags)
    for text, intent in zip(TEXTS, INTENTS, strict=True):
        process.stdin.write(f"{text}\n".encode())
        assert json.loads(process.stdout.readline())["intent"] == intent
    assert process.communicate() == (b"", b"")
    assert process.returncode == 0


@pytest.mark.parametrize("workers", [1, 2])
def test_a_closed_pipe_ends_the_run_quietly(start, workers):
    process = start("-i", save("in.txt", "开灯\n" * 100_000), "--workers", workers)
    process.stdout.readline()
    process.stdout.close()
    assert process.stderr.read() == b""
    assert process.wait() == 1


@pytest.mark.parametrize("written", ["jsonl", "csv", "tsv", "xlsx", "parquet"])
@pytest.mark.parametrize("read", ["jsonl", "csv", "tsv", "xlsx", "parquet"])
def test_columns_are_carried_and_none_is_overwritten(cli, read, written):
    rows = [{"id": f"00{n}", "句子": text, "intent": "gold"} for n, text in enumerate(TEXTS)]
    assert not cli("-i", save_rows(f"in.{read}", rows), "-o", f"out.{written}").error
    found = load_rows(f"out.{written}")
    assert [{key: row[key] for key in rows[0]} for row in found] == rows
    assert [row["predicted_intent"] for row in found] == INTENTS
    slots = found[1]["predicted_slots"]
    assert (json.loads(slots) if isinstance(slots, str) else slots)[0]["value"] == "周杰伦"


def test_only_a_row_with_a_clash_gets_a_prefix(cli):
    rows = [{"id": 1}, {"slots": []}, {"intent": "a", "predicted_intent": "b"}]
    found = cli("-i", save_rows("in.jsonl", [row | {"text": "开灯"} for row in rows])).rows
    assert list(found[0]) == ["id", "text", "intent", "confidence", "slots", "ranking"]
    assert (found[1]["slots"], "intent" in found[1]) == ([], False)
    intents = [found[2][f"{prefix}intent"] for prefix in ("", "predicted_", "predicted2_")]
    assert intents == ["a", "b", "TurnOn"]


def test_a_table_as_people_save_it(cli):
    content = "客服记录\n\nnote;Text;note;\na;打开台灯;b;c\n;;;\nd;;e;f\ng;关灯;h;i\n"
    rows = cli("-i", save("in.csv", content)).rows
    assert [row["text"] for row in rows] == ["打开台灯", "", "关灯"]
    assert [rows[0][key] for key in ("note", "note_3", "column_4")] == ["a", "b", "c"]


def test_keys_that_come_late_or_change_type_reach_a_table(cli):
    rows = [{"text": "", "n": 1, "mixed": 1, "long": 2**60 + 1}] * 2100
    rows.append({"text": "开灯", "n": 0.5, "mixed": "x", "late": {"a": [1]}})
    cli("-i", save_rows("in.jsonl", rows), "-o", "out.parquet")
    first, *_, last = load_rows("out.parquet")
    assert [first[key] for key in ("n", "mixed", "long", "late")] == [1, "1", 2**60 + 1, None]
    assert [last[key] for key in ("n", "mixed", "long", "late")] == [0.5, '"x"', None, '{"a":[1]}']


def test_parquet_keeps_types_and_holds_every_part_of_a_result(cli):
    at = pa.array([datetime(2026, 5, 1, tzinfo=UTC)], pa.timestamp("ns", "UTC"))
    table = pa.table({"at": at, "n": pa.array([1], pa.int8()), "text": TEXTS[2:]})
    pq.write_table(table, "in.parquet")
    flags = "-i", "in.parquet", "--commands", "--explain", "--reference-time", WHEN
    cli(*flags, "-o", "out.parquet")
    assert pq.read_table("out.parquet").select(table.column_names).equals(table)
    [row], [wanted] = load_rows("out.parquet"), cli(*flags).rows
    assert wanted["at"].startswith("2026-05-01")
    assert (row["ranking"], row["explanation"]) == (wanted["ranking"], wanted["explanation"])
    for result in row, row["commands"][0]:
        assert json.loads(result["slots"][0]["resolved"]) == wanted["slots"][0]["resolved"]


@pytest.mark.parametrize("output", ["out.csv", "out.tsv"])
def test_a_cell_may_hold_separators_quotes_and_line_breaks(cli, output):
    text = '开,"灯"\t;\r\n\\'
    cli(text, "-o", output)
    assert [row["text"] for row in load_rows(output)] == [text]


def test_text_in_a_workbook_stays_text(cli):
    texts = ["=1+1", "#N/A", "007", "<r>开灯</r>", "a\x01_x0041_\r\nb", "http://a.b"]
    rows = [{"text": text, "id": 2**60 + 1, "n": 2} for text in texts]
    cli("-i", save_rows("in.jsonl", rows), "-o", "out.xlsx")
    _, *cells = openpyxl.load_workbook("out.xlsx").active
    assert {tuple(cell.data_type for cell in row[:3]) for row in cells} == {("s", "s", "n")}
    back = cli("-i", "out.xlsx").rows
    assert [(row["text"], row["id"]) for row in back] == [(t, str(2**60 + 1)) for t in texts]
    long = save_rows("long.jsonl", [{"text": "开灯", "note": "a" * 32_768}])
    assert "32,767" in cli("-i", long, "-o", "long.xlsx").error
    assert not Path("long.xlsx").exists()


@given(st.lists(st.none() | st.text("a-1=' \"\0\n,", max_size=4), min_size=1, max_size=4))
def test_a_column_is_written_as_its_cells_would_be(column):
    def values(cells):
        return [cell.removeprefix(b'""') if len(cell) == 2 else cell for cell in cells]

    form, cells = outputs._cells(column)
    assert values(form % cell for cell in cells) == values(map(outputs._cell, column))


@pytest.mark.parametrize("written", ["jsonl", "csv", "xlsx", "parquet"])
def test_reasons_repairs_and_null_values_reach_every_output(assistant_model, written, monkeypatch):
    slots = [
        PredictedSlot("device", 0, 1, "开", None, 1.0),
        PredictedSlot("device", 1, 2, "等", "灯", 1.0, repaired=True),
    ]
    refused = zici.Prediction("开等", None, 0.5, slots, [], reason="unsure")
    monkeypatch.setattr(zici.Model, "parse_many", lambda *_, **__: [refused])
    output = Path(f"out.{written}")
    path = Path(save("in.csv", "text,reason\n开等,mine"))
    source = choose_input(path, None, "utf-8", None, output, [])
    run(assistant_model, Parse(), source, output, Progress(wants_bar=False), workers=1)
    [row] = load_rows(output.name)
    assert (row["reason"], row["predicted_reason"]) == ("mine", "unsure")
    found = json.loads(row["slots"]) if isinstance(row["slots"], str) else row["slots"]
    assert [(s["value"], s.get("repaired", False)) for s in found] == [(None, False), ("灯", True)]


@pytest.mark.parametrize("written", ["csv", "tsv", "xlsx", "jsonl"])
def test_results_can_be_read_as_labelled_data(cli, written):
    cli("  播放周董的晴天", "打开台灯", "--commands", "--explain", "-o", f"out.{written}")
    data = zici.read(f"out.{written}")
    assert [u.intent for u in data] == ["PlayMusic", "TurnOn"]
    assert [u.text[s.start : s.end] for u in data for s in u.slots] == ["周董", "晴天", "台灯"]


def test_every_column_of_a_wide_sheet_is_carried(cli):
    row = {"text": "开灯"} | {f"c{n}": f"v{n}" for n in range(300)}
    assert cli("-i", save_rows("in.xlsx", [row])).rows[0].items() >= row.items()


def test_a_row_of_known_names_among_examples_is_no_header(cli):
    file = save("in.csv", "开灯,家居\n关灯,家居\n内容,类型\n放歌,音乐")
    assert len(cli("-i", file, "--text-column", 1).rows) == 4


def test_text_in_a_csv_stays_text(cli):
    rows = [{"text": "=1+1", "@who": "+cmd|x", "balance": "-5.5"}]
    cli("-i", save_rows("in.jsonl", rows), "-o", "out.csv")
    [row] = load_rows("out.csv")
    assert (row["text"], row["'@who"], row["balance"]) == ("'=1+1", "'+cmd|x", "-5.5")
    assert cli("-i", "out.csv").rows[0]["text"] == "=1+1"


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("in.txt", "开灯".encode("gbk"), "--encoding"),
        ("in.txt", b"a" * 10_001, "the limit is 10,000"),
        ("in.txt", b"a" * (lines.MAX_LINE_LENGTH + 600_000), "over the limit"),
        ("in.jsonl", b'{"text": "a"', "not a JSON object"),
        ("in.jsonl", b"[1]", "not a JSON object"),
        ("in.jsonl", b'{"a":' * 100_000, "not a JSON object"),
        ("in.jsonl", b'{"text": "\\ud800"}', "not a JSON object"),
        ("in.jsonl", b'{"text": 7}', "must be a string"),
        ("in.jsonl", b'{"title": "a"}', "has no 'text'"),
        ("in.jsonl", b'{"a":' * 257 + b"1" + b"}" * 257, "past the limit of 256 levels"),
        ("in.csv", b"2,a,b", "has 3 cells"),
        ("in.csv", b'2,"a', "a quote is unclosed"),
        ("in.csv", b'2,"a"b', "a quote is misplaced"),
        ("in.csv", b"2," + b"a" * 131_073, "over the limit of 131,072"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_bad_row_is_named_and_keeps_its_place(cli, name, bad, cause):
    form = {"in.txt": "%s", "in.jsonl": '{"text": "%s"}', "in.csv": "1,%s"}[name]
    good = [(form % text).encode() for text in TEXTS]
    header = [b"id,text"] * (name == "in.csv")
    save(name, b"\n".join([*header, good[0], bad, *good[1:]]))
    place = f"{name}:{2 + len(header)}: "
    for output in "out.jsonl", "out.parquet":
        result = cli("-i", name, "-o", output)
        rows = load_rows(output)
        assert [row["intent"] for row in rows] == [INTENTS[0], None, *INTENTS[1:]]
        assert rows[1]["error"].startswith(place) and cause in rows[1]["error"]
        assert place in result.stderr and result.error.startswith("1 of 4 rows")


GOOD_CELLS = {"a": "a", 'a"b': 'a"b', '"a,b"': "a,b", '"a\nb"': "a\nb", '"a ""b"""': 'a "b"'}


@given(st.lists(st.sampled_from([*GOOD_CELLS, '"a', '"a"b', '"a "b" c"']), min_size=1, max_size=6))
def test_a_bad_quote_spoils_its_own_row_and_no_other(tmp_path_factory, cells):
    path = tmp_path_factory.getbasetemp() / "quotes.csv"
    path.write_bytes("\n".join(["id,text", *(f"{n},{c}" for n, c in enumerate(cells))]).encode())
    source = choose_input(path, None, "utf-8", None, None, [])
    rows = [row for chunk in source.chunks(2) for row in chunk.rows()]
    starts = accumulate((1 + cell.count("\n") for cell in cells), initial=2)
    assert [(r.number, r.fields["id"], None if r.problem else r.fields["text"]) for r in rows] == [
        (next(starts), str(n), GOOD_CELLS.get(cell)) for n, cell in enumerate(cells)
    ]


def test_the_rest_of_a_bad_cell_does_not_pass_for_a_row(cli):
    rows = cli("-i", save("in.csv", 'id,text\n1,"say "hi"\nto me"\n2,打开台灯')).rows
    assert [row["intent"] for row in rows] == [None, None, "TurnOn"]
    assert rows[1]["error"].endswith("may be the rest of the bad cell on line 2")


def test_a_file_of_bad_rows_alone_reaches_a_table(cli):
    assert cli("-i", save("in.jsonl", "no"), "-o", "out.parquet").error.startswith("1 of 1")
    assert load_rows("out.parquet")[0]["error"].startswith("in.jsonl:1: ")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-i missing.txt", "missing.txt: No such file"),
        ("-i missing.csv", "missing.csv: No such file"),
        ("-i missing.parquet", "missing.parquet: No such file"),
        ("-i in.txt --format parquet", "not Parquet"),
        ("-i in.txt --encoding nothing", "unknown encoding"),
        ("-i in.txt --reference-time tomorrow", "--reference-time must be"),
        ("-i in.txt --text-column a", "no columns"),
        ("-i in.txt 开灯", "not both"),
        ("-i in.txt.gz", "cannot read .gz"),
        ("-i array.json", "array.json:1: a JSON array"),
        ("-i gbk.csv", "gbk.csv:2: not valid utf-8"),
        ("-i header.csv", "header.csv:1: a quote is unclosed"),
        ("-i in.txt -o out.xls", "cannot write .xls"),
        ("-i in.txt -o .", "must be a file"),
        ("--format csv", "only from a saved file"),
        ("--format jsonl -o out.csv", "only from a saved file"),
        ("-i in.txt -o ./in.txt", "would replace an input"),
        ("-i in.txt -o link.txt", "would replace an input"),
        ("开灯 -o bot.zici", "would replace an input"),
        ("开灯 --values device=in.txt -o in.txt", "would replace an input"),
    ],
)
def test_a_refusal_changes_no_file(cli, assistant_path, arguments, cause):
    os.link(save("in.txt", "开灯"), "link.txt")
    save("array.json", '[{"text": "a"}]')
    save("gbk.csv", "text\n开灯".encode("gbk"))
    save("header.csv", 'id,"intent\n1,a')
    save("out.jsonl", "earlier")
    save("bot.zici", assistant_path.read_bytes())
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert cause in cli("-o", "out.jsonl", *arguments.split(), model="bot.zici").error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_an_empty_input_gives_an_empty_output(cli):
    for output in "out.jsonl", "out.csv", "out.parquet":
        assert not cli("-i", save("in.txt", ""), "-o", output).error
        assert load_rows(output) == []


def test_given_words(cli):
    rows = [("打开 台灯", "on"), ("关掉 台灯", "off")]
    data = [zici.Utterance(t.replace(" ", ""), i, words=tuple(t.split())) for t, i in rows]
    settings = {"segmenter": "given", "min_steps": 30}
    zici.train(zici.Dataset(data), settings=settings).save("given.zici")
    save_rows("in.jsonl", [{"text": "打开台灯", "words": ["打开", "台灯"]}, {"text": "关掉台灯"}])
    good, bad = cli("-i", "in.jsonl", model="given.zici").rows
    assert good["intent"] == "on" and "`words`" in bad["error"]
    save("in.csv", "text,words\n关掉台灯,关掉 台灯")
    assert cli("-i", "in.csv", model="given.zici").rows[0]["intent"] == "off"


def test_workers_give_what_one_process_gives(cli, assistant_data):
    texts = islice(cycle(["打开新风机", *(u.text for u in assistant_data)]), 7000)
    save_rows("in.parquet", [{"id": n, "text": text} for n, text in enumerate(texts)])
    flags = ["-i", "in.parquet", "--reference-time", WHEN, "--threshold", 0.999]
    flags += ["--values", f"device={save('devices.txt', '新风机')}"]
    for workers in 1, 2:
        assert not cli(*flags, "--workers", workers, "-o", f"{workers}.parquet").error
    assert pq.read_table("2.parquet").equals(pq.read_table("1.parquet"))
    assert pq.read_table("2.parquet")["id"].to_pylist() == list(range(7000))


def test_a_run_that_proves_long_moves_to_workers(cli, monkeypatch):
    from zici.bulk import pool, run

    real, used = pool.run_in_pool, []
    monkeypatch.setattr(pool, "run_in_pool", lambda *given: (used.append(given[-1]), real(*given)))
    monkeypatch.setattr(run, "_WORTH_A_POOL_SECONDS", 0)
    monkeypatch.setattr(run, "_cores", lambda: 2)
    texts = [f"{n}分钟后叫我" for n in range(2100)]
    rows = cli(stdin="\n".join(texts)).rows
    assert used == [2]
    assert [row["text"] for row in rows] == texts


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_an_interrupted_run_leaves_the_earlier_file_and_no_worker(start, stop, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))
    process = start("-o", save("out.jsonl", "earlier"), "--workers", 2)
    process.stdin.write("开灯\n".encode())
    while not any(path.stat().st_size for path in Path().glob(".*.partial")):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(getattr(signal, stop))
    # Workers hold this pipe too, so it ends only when they have.
    assert b"Traceback" not in process.stderr.read()
    assert process.wait() != 0
    assert Path("out.jsonl").read_text() == "earlier"
    assert stop == "SIGKILL" or [path.name for path in Path().iterdir()] == ["out.jsonl"]


@pytest.mark.skipif(sys.platform != "linux", reason="finds a worker in /proc")
def test_a_killed_worker_ends_the_run_with_no_gap(start):
    process = start("--workers", 2)
    process.stdin.write("开灯\n".encode())
    process.stdout.readline()
    for child in Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split():
        if b"spawn_main" in Path(f"/proc/{child}/cmdline").read_bytes():
            os.kill(int(child), signal.SIGKILL)
    output, errors = process.communicate("关灯\n".encode())
    assert (process.returncode, output) == (1, b"")
    assert errors.startswith(b"error: a worker was killed")


@posix_only
def test_a_terminal_gets_a_progress_bar(assistant_path):
    screen, terminal = os.openpty()
    code = "import zici.cli, zici.bulk.progress as p; p._QUIET_SECONDS = 0; zici.cli.main()"
    arguments = "parse", assistant_path, "-i", save("in.txt", "开灯\n" * 9), "-o", "out.jsonl"
    environment = os.environ | {"TERM": "xterm"}
    subprocess.run([sys.executable, "-c", code, *arguments], stderr=terminal, env=environment)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen), os.close(terminal)
    assert "9 rows" in shown and "100%" in shown


def test_embed(cli, assistant_model):
    texts = [*TEXTS, ""]
    wanted = assistant_model.embed(texts)
    save("in.txt", "\n".join([*texts, "a" * 10_001]))
    for output in "out.npy", "out.parquet", "out.jsonl", "out.csv":
        assert cli("-i", "in.txt", "-o", output, command="embed").error.startswith("1 of 5")
    vectors = np.load("out.npy")
    assert vectors.dtype == np.float32 and np.isnan(vectors[4]).all()
    tables = [[row["vector"] for row in load_rows(f"out.{end}")] for end in ("parquet", "jsonl")]
    for found in vectors, *tables, [json.loads(row["vector"]) for row in load_rows("out.csv")]:
        np.testing.assert_allclose(found[:4], wanted, atol=1e-6)


@pytest.mark.parametrize("count", [0, 2100])
def test_an_npy_header_counts_the_rows(cli, assistant_model, count):
    cli("-o", "out.npy", stdin="\n" * count, command="embed")
    assert np.load("out.npy").shape == (count, len(assistant_model.embed("灯")))


def test_batch_parser_takes_each_kind_of_batch(assistant_model):
    parser, batch = BatchParser(assistant_model), {"query": np.array(TEXTS, object)}
    for form in batch, pa.table(batch), pd.DataFrame(batch):
        assert parser(form)["intent"].to_pylist() == INTENTS


def test_the_manuals_pandas_recipe(assistant_model):
    assistant_model.save("bot.zici")
    save("chats.csv", "text,intent\n打开台灯,gold\n,gold\nNA,gold")
    manual, names = (ROOT / "docs" / "bulk.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(import pandas.*?)```", manual, re.DOTALL)[1], names)
    chats = names["chats"]
    assert list(chats["intent"]) == ["gold"] * 3
    assert list(chats["predicted_text"]) == ["打开台灯", "", "NA"]
    assert chats["predicted_intent"][0] == "TurnOn"
