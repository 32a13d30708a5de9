import csv
import json
import subprocess
import sys

import openpyxl
import pytest
from typer.testing import CliRunner

import zici
from tests.labelling.test_grouping import CHINESE
from zici import Slot, Utterance, ZiciError
from zici.cli import app
from zici.labelling.logs import Logged
from zici.labelling.picking import best_first
from zici.labelling.suggestions import describe

ODD = ["=1+1打开台灯", "+开灯", '<b>"开",\n灯</b>🙂', "\x1b[2J关灯吧"]
LOGS = [*"|".join(CHINESE.values()).split("|"), *ODD, "把书房的电视开开", *["退款还没收到"] * 20]


def zici_(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


@pytest.fixture
def logs(tmp_path):
    return write_lines(tmp_path / "logs.jsonl", ({"query": text} for text in LOGS))


def edit(path, change):
    """As a person would. Gives the rows as they were."""
    if path.suffix == ".jsonl":
        rows = list(map(json.loads, path.read_text("utf-8").splitlines()))
        write_lines(path, [row | change(row) for row in rows])
    elif path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, rows[0], quoting=csv.QUOTE_ALL)
            writer.writeheader()
            writer.writerows(row | change(row) for row in rows)
    else:
        header, *lines = (book := openpyxl.load_workbook(path)).active.rows
        assert all(cell.data_type != "f" for line in lines for cell in line)
        rows = [{h.value: c.value for h, c in zip(header, line, strict=True)} for line in lines]
        for row, line in zip(rows, lines, strict=True):
            for name, cell in zip(row, line, strict=True):
                cell.value = change(row).get(name, cell.value)
                cell.data_type = "s" if cell.data_type == "f" else cell.data_type
        book.save(path)
    return rows


@pytest.mark.parametrize("ending", ["jsonl", "csv", "xlsx"])
def test_only_what_a_person_filled_in_is_read_back(home_path, logs, tmp_path, ending):
    path = tmp_path / f"picks.{ending}"
    for _ in range(2):  # A file that nobody has touched may be replaced.
        zici_("suggest", home_path, logs, "-o", path)
    with pytest.raises(ZiciError, match="no examples"):
        zici.read(path)

    def change(row):
        if row["text"] != "把书房的电视开开":
            return {"intent": "odd"} if row["text"].lstrip("'") in ODD[:3] else {}
        if ending == "jsonl":
            return {"intent": "turn_on", "slots": [{"name": "room", "start": 1, "end": 3}]}
        return {"intent": "turn_on", "text": "把[书房](room)的电视开开"}

    rows = edit(path, change)
    assert len(rows) == len(set(LOGS))
    assert any(row["guess_slots"] for row in rows)
    assert ending != "csv" or not any(row["text"][0] in "=+" for row in rows)
    assert set(zici.read(path)) == {
        Utterance("把书房的电视开开", "turn_on", (Slot("room", 1, 3),)),
        *(Utterance(text, "odd") for text in ODD[:3]),
    }
    for command in ("suggest", home_path, logs), ("parse", home_path, "开灯"):
        with pytest.raises(ZiciError, match="would replace labelled data"):
            zici_(*command, "-o", path)


@pytest.mark.parametrize("ending", ["jsonl", "csv"])
@pytest.mark.parametrize("intent", ["turn_on", "out_of_scope"])
def test_an_intent_without_its_slots_is_pointed_out(home_path, tmp_path, ending, intent):
    (logs := tmp_path / "logs.txt").write_text("请打开卧室的台灯好吗", "utf-8")
    zici_("suggest", home_path, logs, "-o", path := tmp_path / f"picks.{ending}")
    [row] = edit(path, lambda row: {"intent": intent})
    assert row["guess_slots"]
    assert ("no slots marked" in str(zici.read(path).notes)) == (intent == "turn_on")


def test_picks_come_with_counts_reasons_and_groups(home, logs, tmp_path):
    home.threshold = 1
    home.save(model := tmp_path / "strict.zici")
    held = write_lines(tmp_path / "test.jsonl", [{"text": "我要申请退款！", "intent": "refund"}])
    result = zici_("suggest", model, logs, "--exclude", held)
    rows = {row["text"]: row for row in map(json.loads, result.stdout.splitlines())}
    assert rows.keys() == set(LOGS) - {"我要申请退款"}
    first = next(iter(rows.values()))
    assert (first["text"], first["count"]) == ("退款还没收到", 21)
    assert {"refused", "frequent"} <= set(first["why"].split())
    assert rows["订单怎么退款"]["group"] == 1 != rows["查一下上海天气"]["group"]
    assert rows["订单怎么退款"]["keywords"].startswith("退款")
    assert "Group 1" in result.stderr
    assert "\x1b" not in result.stderr


def test_what_the_model_was_trained_on_comes_last_if_at_all(home_path, tmp_path):
    texts = ["打开卧室的台灯。", "關掉書房的風扇"] * 50 + ["恐龙怎么灭绝的"]
    (logs := tmp_path / "logs.txt").write_text("\n".join(texts), "utf-8")
    result = zici_("suggest", home_path, logs, "-n", 1)
    assert json.loads(result.stdout)["text"] == "恐龙怎么灭绝的"


def test_a_text_that_is_like_no_intent_is_guessed_out_of_scope(assistant_path):
    model = zici.load(assistant_path)
    texts = [*CHINESE["退款"].split("|"), "恐龙怎么灭绝的", "你喜欢吃什么", "打开空调"]
    model.threshold = 1
    picks = describe(model, [Logged(text, 1) for text in texts])
    remote = [pick for pick in picks if model.parse(pick.text).confidence < 0.1]
    assert remote
    assert all((pick.guess, pick.guess_slots) == ("out_of_scope", []) for pick in remote)
    assert picks[-1].guess == model.parse("打开空调").best_intent


def test_near_copies_wait_for_other_texts_and_sure_ones_come_last(home):
    texts = [f"播放周杰伦的晴天{end}" for end in "吧啊呀呢哦"] + ["我要申请退款", "明天下雨吗"]
    logged = list(map(Logged, texts, [1] * 6 + [10_000]))
    picks = [one.text for one in best_first(home, logged, [0.2] * 6 + [0.9])]
    assert sorted(picks) == sorted(texts)
    assert (picks[1], picks[-1]) == ("我要申请退款", "明天下雨吗")


def test_a_table_leaves_out_a_text_that_would_read_as_marked(home_path, tmp_path):
    (logs := tmp_path / "logs.txt").write_text("看[这里](link)\n好[笑]啊\n", "utf-8")
    result = zici_("suggest", home_path, logs, "-o", path := tmp_path / "picks.csv")
    assert "left out 1 texts" in result.stderr
    assert [row["text"] for row in edit(path, lambda row: {})] == ["好[笑]啊"]


@pytest.mark.parametrize(
    ("content", "output", "message"),
    [
        ("开灯".encode(), "logs.txt", "would replace an input"),
        ("开灯".encode(), "picks.parquet", "cannot write .parquet"),
        (b"\n \n", "picks.csv", "no texts"),
        ("打开台灯".encode("gbk"), "picks.csv", "1 of 1 rows are bad"),
    ],
)
def test_bad_input_writes_nothing(home_path, tmp_path, content, output, message):
    (logs := tmp_path / "logs.txt").write_bytes(content)
    with pytest.raises(ZiciError, match=message):
        zici_("suggest", home_path, logs, "-o", tmp_path / output)
    assert list(tmp_path.iterdir()) == [logs]


def test_it_needs_no_extra(home_path):
    hidden = "torch sklearn scipy opencc pypinyin starlette filelock"
    code = f"import sys; sys.modules.update(dict.fromkeys({hidden!r}.split())); import zici.cli"
    command = [sys.executable, "-c", f"{code}; zici.cli.main()", "suggest", home_path, "-", "-n2"]
    done = subprocess.run(command, input=CHINESE["天气"].replace("|", "\n").encode(), stdout=-1)
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)


@pytest.mark.parametrize(
    ("row", "output", "message"),
    [
        ({"labels": ["a", "b"]}, "new.jsonl", "several labels"),
        ({"intent": "a"}, "logs.jsonl", "would replace an input"),
        ({"intent": "a"}, "new.csv", "in a .jsonl file"),
    ],
)
def test_label_refuses_before_it_trains(logs, tmp_path, row, output, message):
    data = write_lines(tmp_path / "train.jsonl", [{"text": "开灯", **row}])
    with pytest.raises(ZiciError, match=message):
        zici_("label", data, "--logs", logs, "-o", tmp_path / output)
