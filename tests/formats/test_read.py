"""Our own formats, merging, partitions and limits."""

import zipfile
from pathlib import Path

import pytest

from zici.data.utterance import Dataset, Slot, Utterance
from zici.errors import DataError, InputError, SettingError
from zici.formats import read
from zici.io import archive
from zici.io.files import MAX_FILE_BYTES, read_values

GOOD = '{"text": "你好", "intent": "greet"}\n'


def test_jsonl(save):
    slot = {"name": "to", "start": 1, "end": 3, "value": "虹桥", "role": "r"}
    lines = [
        {"text": "去虹桥", "slots": [slot], "words": ["去", "虹桥"], "category": "ignored"},
        {"Text": "a\u2028b", "label": 3},
    ]
    assert read(save("a.jsonl", lines)) == Dataset(
        [
            Utterance("去虹桥", None, (Slot("to", 1, 3, "虹桥", "r"),), ("去", "虹桥")),
            Utterance("a\u2028b", "3"),
        ]
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "你好"', "malformed"),
        ('{"intent": "a"}', "`text`"),
        ('{"text": 3}', "Expected `str`"),
        ('{"text": "好", "slots": [{"name": "a", "start": 0, "end": 2}]}', "outside the text"),
        (
            '{"text": "你好", "slots": [{"name": "a", "start": 0, "end": 2},'
            ' {"name": "b", "start": 1, "end": 2}]}',
            "overlap",
        ),
        pytest.param('{"text": "好", "x": ' + "[" * 100_000, "nested too deeply", id="deep"),
    ],
)
def test_a_bad_row_names_its_line(save, line, cause):
    with pytest.raises(DataError, match=rf"^a\.jsonl:3: .*{cause}"):
        read(save("a.jsonl", f"{GOOD}\n{line}\n"))


def test_files_that_cannot_be_read(save):
    for path, cause in [
        ("missing.jsonl", "No such file"),
        ("missing.csv", "No such file"),
        ("missing.zip", "No such file"),
        (save("empty.jsonl", " \n"), "the file is empty"),
        (save("notes.txt", "你好\n"), "--format"),
        (save("a.zip", "text"), "damaged"),
        (save("a.json", '[\n{"text": "a"},\n{"text" "b"}]'), "3: JSON is malformed"),
    ]:
        with pytest.raises(DataError, match=f"^{path}:.*{cause}"):
            read(path)
    with pytest.raises(SettingError, match="unknown format"):
        read("notes.txt", format="luis")


def test_format_overrides_the_name(save):
    assert read(save("a.csv", GOOD), format="jsonl").intents == ["greet"]


def test_lists_merge_with_data(save):
    content = """
    values: {city: [北京, 010]}
    patterns:
      order: KC\\d+
    slot_types: {when: time}
    complete: [city]
    """
    more = save("more.json", {"values": {"city": ["北京", "上海"]}})
    data = read(save("a.jsonl", GOOD), save("lists.yml", content), more)
    assert (len(data), data.values) == (1, {"city": ["北京", "010", "上海"]})
    assert data.patterns == {"order": [r"KC\d+"]}
    assert (data.slot_types, data.complete) == ({"when": "time"}, ["city"])
    with pytest.raises(DataError, match=r"lists\.yml:2: 'synonym' is not one of"):
        read(save("lists.yml", "values: {}\nsynonym: {}\n"))


def test_read_values(save):
    assert read_values(save("a.txt", "\ufeff北京\r\n\r\n New York \n北京")) == ["北京", "New York"]


@pytest.mark.parametrize(
    "names",
    [
        ("train/a", "valid/a", "test/a"),
        ("train_Music", "validate_Music", "test_Music"),
        ("训练集", "验证集", "测试集"),
        ("nlu", "dev", "train_test"),
    ],
)
def test_a_split_folder_gives_one_partition(save, names):
    partitions = dict(zip(("train", "dev", "test"), names, strict=True))
    for partition, name in partitions.items():
        save(f"d/{name}.jsonl", [{"text": partition, "intent": "a"}])
    for partition in partitions:
        assert [u.text for u in read("d", partition=partition)] == [partition]


def test_a_folder_never_lends_another_partition(save):
    for name in "train", "test", "all":
        save(f"d/{name}.jsonl", [{"text": name, "intent": "a"}])
    assert [u.text for u in read("d")] == ["train"]
    assert [u.text for u in read("d/test.jsonl")] == ["test"]
    with pytest.raises(DataError, match="no dev partition"):
        read("d", partition="dev")


@pytest.mark.parametrize("name", ["a.jsonl", "a.csv"])
def test_file_size_limit(save, name):
    with Path(name).open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(DataError, match="over the limit"):
        read(name)


@pytest.mark.parametrize("name", ["a.zip", "a.xlsx"])
def test_expansion_limit(save, monkeypatch, name):
    monkeypatch.setattr(archive, "MAX_EXPANDED_BYTES", 1 << 20)
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("a.jsonl", " " * (2 << 20))
    with pytest.raises(DataError, match="expands to over the limit of 1 MiB"):
        read(name)


def test_a_zip_names_its_members(save):
    with zipfile.ZipFile("a.zip", "w") as file:
        file.writestr("../b.jsonl", GOOD.encode("gbk"))
    with pytest.raises(DataError, match=r"^a\.zip.b\.jsonl:1: .*--encoding"):
        read("a.zip")


def test_yaml_limits(save):
    with pytest.raises(DataError, match="nests past the limit"):
        read(save("a.yml", "nlu: " + "[" * 100 + "]" * 100))
    with pytest.raises(DataError, match="nest"):
        read(save("a.yml", "nlu: " + "[" * 100_000))
    doubling = "".join(f"a{i + 1}: &a{i + 1} [*a{i}, *a{i}]\n" for i in range(50))
    with pytest.raises(DataError, match="aliases expand past the limit"):
        read(save("a.yml", f"nlu:\na0: &a0 x\n{doubling}"))
    assert read(save("a.yml", "values: {from: &v [北京], to: *v}")).values["to"] == ["北京"]


def test_a_labels_name_beats_its_number(save):
    lines = [{"label": n, "label_desc": name, "sentence": "好"} for n, name in enumerate("甲乙")]
    assert [u.intent for u in read(save("a.jsonl", lines))] == ["甲", "乙"]
    assert read("a.jsonl", label_column="label").intents == ["0", "1"]
    untidy = [{"label": 0, "sentence": "好"}, lines[0] | {"label": 0.0, "label_desc": " 甲"}]
    assert [u.intent for u in read(save("a.jsonl", untidy + lines))] == ["甲", "甲", "乙"]


def test_a_list_of_paths_is_refused_with_advice():
    with pytest.raises(InputError, match=r"read\(\*files\)"):
        read(["a.jsonl"])
