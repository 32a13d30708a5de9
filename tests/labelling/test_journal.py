from concurrent.futures import ThreadPoolExecutor

import pytest

import zici
from zici import Slot, Utterance
from zici.errors import DataError, InputError
from zici.labelling.journal import Decision, Journal
from zici.labelling.scoreboard import Scoreboard, verdict

ON, OFF, SKIP = Decision("on", (Slot("device", 1, 2),)), Decision("off"), Decision()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "labelled.jsonl"


def test_training_reads_the_labels_and_no_skip(path):
    journal = Journal(path)
    journal.swap("跳过这句", None, SKIP)
    journal.swap("开灯\n\u2028🙂", None, ON, is_spot_check=True)
    journal.swap("关灯", None, OFF)
    journal.swap("关灯", OFF, None)
    assert zici.read(path).utterances == [Utterance("开灯\n\u2028🙂", "on", ON.slots)]
    assert [e.is_spot_check for e in Journal(path).entries()] == [False, True]


def test_a_file_of_skips_does_not_stop_training(path, tmp_path):
    (other := tmp_path / "train.jsonl").write_text('{"text": "开灯", "intent": "on"}', "utf-8")
    Journal(path).swap("关灯", None, SKIP)
    assert len(zici.read(other, path)) == 1


def test_a_label_is_replaced_only_by_someone_who_has_seen_it(path):
    one, other = Journal(path), Journal(path)
    assert one.swap("开灯", None, SKIP) == SKIP
    assert other.swap("开灯", None, ON) == ON
    for old, new in (None, ON), (None, OFF), (None, SKIP), (SKIP, None):
        assert one.swap("开灯", old, new) == ON
    assert one.swap("开灯", ON, OFF) == OFF
    assert [entry.decision for entry in other.entries()] == [OFF]


def test_writers_side_by_side_lose_nothing(path):
    path.write_text(own := '{"text": "原有", "intent": "a", "note": "mine"}', "utf-8")
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda n: Journal(path).swap(f"第{n}句", None, OFF), range(20)))
    assert len(zici.read(path)) == 21
    assert path.read_text("utf-8").startswith(own + "\n")


def test_nothing_is_written_that_training_would_refuse(path):
    for wrong in Decision(" "), Decision("a", (Slot("s", 1, 9),)), Decision(None, ON.slots):
        with pytest.raises((DataError, InputError)):
            Journal(path).swap("开灯", None, wrong)
    assert not path.exists()
    path.write_text('{"text": "开灯", "labels": ["a"]}\n', "utf-8")
    with pytest.raises(DataError, match=r"labelled\.jsonl:1: not a row"):
        Journal(path).swap("关灯", None, OFF)


def test_a_change_that_chance_explains_is_no_verdict():
    pairs = (0, 0), (5, 0), (12, 5), (6, 0), (1, 9), (900, 700)
    expected = "unclear", "unclear", "unclear", "better", "worse", "better"
    assert tuple(verdict(*pair) for pair in pairs) == expected


def test_every_model_is_scored_on_the_same_texts(home_path):
    board, eager, silent = Scoreboard(), zici.load(home_path), zici.load(home_path)
    eager.reject, silent.threshold = False, 1
    for model in eager, *[silent] * 9:
        board.add(model)
    standing = board.standing([Utterance(f"恐龙{n}", "out_of_scope") for n in "甲乙丙丁戊己"])
    assert [(s.right, s.wrong_action) for s in standing.scores] == [(0, 6), *[(6, 0)] * 5]
    assert (standing.gained, standing.lost, standing.verdict) == (6, 0, "better")
