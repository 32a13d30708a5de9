import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from zici import Dataset, Slot, Utterance, ZiciError, read
from zici.errors import DataError
from zici.formats import writing

ROWS = [("慢", ["物流"]), ("还行", []), ("又慢又破", ["物流", "包装"]), ("破", ["包装"])]
WANTED = [(text, tuple(sorted(labels))) for text, labels in ROWS]


def labels_of(data):
    assert not any(u.intent for u in data)
    return [(u.text, u.labels) for u in data]


def table(cell, header="text\tlabel"):
    return "".join([f"{header}\n", *(f"{text}\t{cell(labels)}\n" for text, labels in ROWS)])


def task(text, labels):
    chosen = {"type": "choices", "from_name": "c", "to_name": "text", "value": {"choices": labels}}
    return {"data": {"text": text}, "annotations": [{"result": [chosen] if labels else []}]}


FILES = {
    "own.jsonl": [{"text": text, "labels": labels, "id": 1} for text, labels in ROWS],
    "chinese.jsonl": [{"文本": text, "标签": labels} for text, labels in ROWS],
    "doccano.jsonl": [{"text": text, "label": labels, "Comments": []} for text, labels in ROWS],
    "studio.json": [*(task(*row) for row in ROWS), {"data": {"text": "没标"}, "annotations": []}],
    "spaced.txt": "".join("".join(f"__label__{n} " for n in ns) + f"{t}\n" for t, ns in ROWS),
    "commas.txt": "".join(",".join(f"__label__{n}" for n in ns) + f" {t}\n" for t, ns in ROWS),
    "pandas.tsv": table(repr, "text\tlabels"),
    **{
        f"joined{n}.tsv": table(mark.join)
        for n, mark in enumerate([",", "， ", "、", "|", "/", " "])
    },
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_rows(save, name):
    assert labels_of(read(save(name, FILES[name]))) == WANTED


def test_a_clear_file_splits_labels_that_never_stand_alone_but_not_at_other_marks(save):
    content = table(",".join) + "贵,不干了\t价格,辞/离职\n"
    assert read(save("a.tsv", content)).utterances[-1].labels == ("价格", "辞/离职")


def test_an_unclear_file_is_split_only_where_the_user_says_so(save):
    name = save("a.tsv", "text\tlabel\n慢\t物流\n又慢又破\t物流;包装\n又贵又慢\t价格；物流\n")
    data = read(name)
    assert not data.has_several_labels
    assert "--label-separator" in data.notes[0]
    assert read(name, label_separator=";").intents == ["价格", "包装", "物流"]


def test_lists_of_one_label_are_intents(save, rows):
    data = read(
        save("a.jsonl", [{"text": "慢", "labels": ["物流"]}, {"text": "破", "labels": [3]}])
    )
    assert rows(data) == [("慢", "物流"), ("破", "3")]
    assert not data.has_several_labels


def test_intents_mix_with_labels(save):
    lines = [{"text": "慢", "intent": "物流"}, {"text": "还行", "intent": "out_of_scope"}]
    files = save("a.jsonl", lines), save("b.jsonl", FILES["own.jsonl"][2:])
    assert labels_of(read(*files)) == WANTED


def test_the_part_of_a_sheet_that_nobody_has_labelled_is_left_out(save):
    data = read(save("a.tsv", table(",".join) + "".join(f"没标{n}\t\n" for n in range(30))))
    assert labels_of(data) == WANTED
    assert "a.tsv:6: left out a row in a long run with no labels (30 in all)" in data.notes


@pytest.mark.parametrize("labels", [["物流", " "], ["物流", None]])
def test_a_bad_label_is_an_error_with_its_line(save, labels):
    with pytest.raises(DataError, match=r"^a\.jsonl:2: "):
        read(save("a.jsonl", [FILES["own.jsonl"][2], {"text": "慢", "labels": labels}]))


@pytest.mark.parametrize(
    "wrong", [{"labels": "物流"}, {"labels": [1]}, {"labels": [], "intent": "a"}]
)
def test_an_utterance_checks_its_labels(wrong):
    with pytest.raises(ZiciError, match="labels"):
        Utterance("慢", **wrong)


NAMES = st.text("物流a,\"'/\\[", min_size=1, max_size=4)


@pytest.mark.parametrize("format", ["jsonl", "csv", "xlsx"])
@settings(max_examples=8)
@given(st.lists(st.lists(NAMES, max_size=3), max_size=4))
def test_labels_survive_converting(tmp_path_factory, format, label_sets):
    rows = [Utterance(f"第{n}句", labels=labels) for n, labels in enumerate(label_sets)]
    rows.append(Utterance("去苏州", slots=[Slot("city", 1, 3)], labels=[]))
    path = tmp_path_factory.mktemp("labels") / f"a.{format}"
    writing.write(Dataset(rows), format, path)
    assert read(path).utterances == rows


def test_a_format_of_one_label_refuses_several(save):
    with pytest.raises(ZiciError, match="jsonl, csv and xlsx"):
        writing.render(read(save("own.jsonl", FILES["own.jsonl"])), "rasa")
