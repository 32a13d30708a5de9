"""Models that earlier code saved."""

import json
import zipfile
from pathlib import Path

import pytest

import zici
from zici.runtime.file.archive import read_archive
from zici.runtime.model import from_file_members

SAVED = Path(__file__).parents[2] / "saved"


def with_lexicon(**fields):
    members = read_archive(SAVED / "format-1.zici")
    members["lexicon.json"] = json.dumps(json.loads(members["lexicon.json"]) | fields).encode()
    return from_file_members(members, 1, "cpu")


def values(model, text):
    return [slot.value for slot in model.parse(text).slots]


@pytest.mark.parametrize("name", ["format-1", "format-1-integers", "format-2"])
def test_it_gives_the_results_it_gave_and_does_so_saved_again(name, tmp_path):
    old = zici.load(SAVED / f"{name}.zici")
    old.save(tmp_path / "new.zici")
    with zipfile.ZipFile(tmp_path / "new.zici") as archive:
        assert json.loads(archive.read("manifest.json"))["format"] == 2
    for model in old, zici.load(tmp_path / "new.zici"):
        assert model.was_trained_on("空调调到25度")
        assert model.manifest.command_weights.cut == (-1.88 if name == "format-2" else -1.65)
        for line in (SAVED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines():
            expected = json.loads(line, parse_float=lambda n: pytest.approx(float(n), abs=2e-4))
            assert model.parse(expected["text"], commands=True).to_dict() == expected


def test_a_saying_that_was_listed_beside_its_value_stays_a_synonym():
    model = with_lexicon(listed={"device": ["空调", "冷气"]}, synonyms={"空调": ["冷气"]})
    assert values(model, "打开冷气") == ["空调"]


def test_a_saying_that_another_slot_lists_is_no_longer_rewritten():
    model = with_lexicon(listed={"device": ["冷气"]}, synonyms={"卧室": ["冷气"]})
    assert values(model, "打开冷气") == ["冷气"]


def test_no_value_is_null_where_the_examples_values_were_not_kept():
    model = with_lexicon(listed={"device": ["冰箱"]}, complete=["device"], marked={})
    assert values(model, "打开空调") == ["空调"]
    model.set_values("device", ["冰箱"])
    assert values(model, "打开空调") == [None]
