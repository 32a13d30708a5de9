import numpy as np
import pandas as pd
import pytest

import zici
from zici.errors import DataError


def pairs(data):
    return [(u.text, u.intent) for u in data]


def test_a_frame_is_read_as_its_file_is(tmp_path):
    frame = pd.DataFrame({"文本": [" 开[灯](device)", "关门", None], "意图": ["开", "关", "关"]})
    frame.to_csv(tmp_path / "same.csv", index=False)
    assert zici.read(frame) == zici.read(tmp_path / "same.csv")
    assert len(zici.read(frame, tmp_path / "same.csv")) == 4


@pytest.mark.parametrize("dtype", ["float64", "float32", "Int64", "category", object])
def test_a_gap_leaves_whole_numbers_whole(dtype):
    labels = pd.Series([1, None, 0], dtype=dtype)
    data = zici.read(pd.DataFrame({"text": ["好", "嗯", "差"], "label": labels}))
    assert pairs(data) == [("好", "1"), ("差", "0")]
    assert data.notes == ["DataFrame:1: left out a row with no label"]


@pytest.mark.parametrize("columns", [None, ["甲", "乙"]])
def test_column_names_are_never_an_example_nor_a_row_the_header(columns):
    rows = [("text", "label"), ("很好", "label"), ("很差", "差"), ("太差", "差")]
    assert pairs(zici.read(pd.DataFrame(rows, columns=columns))) == rows


def test_cells_may_hold_lists():
    span = {"name": "device", "start": np.int64(1), "end": 2}
    frame = pd.DataFrame({"text": ["开灯", "好"], "labels": [["a", 2], []], "slots": [[span], []]})
    first, second = zici.read(frame)
    assert (first.labels, first.slots, second.labels) == (
        ("2", "a"),
        (zici.Slot("device", 1, 2),),
        (),
    )


def test_doubt_and_emptiness_are_errors():
    frame = pd.DataFrame({"a": ["好", "差"], "b": ["x", "y"], "c": ["p", "q"]})
    with pytest.raises(DataError, match="which column"):
        zici.read(frame)
    assert pairs(zici.read(frame, text_column="a", label_column="c")) == [("好", "p"), ("差", "q")]
    with pytest.raises(DataError, match="no rows"):
        zici.read(frame[:0])
