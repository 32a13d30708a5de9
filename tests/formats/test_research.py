import pytest

from zici.errors import DataError
from zici.formats import read

SONG = ("听周董 tf", "play", "singer=周董", "song=tf")


def test_mlwa_columns(save, rows):
    content = "听 O B\n周 B-singer B\n董 E-singer E\n  O B\nt B-song B\nf E-song E\nplay\n"
    data = read(save("train.txt", content + "\n好 S-song B\nchat"))
    assert rows(data) == [SONG, ("好", "chat", "song=好")]
    assert data.utterances[0].words == ("听", "周董", " ", "tf")
    assert data.utterances[1].source == "train.txt:9"


def test_cmnet_columns(save, rows):
    save("cm/train/ch.train", "听 O\n周 B-singer\n董 I-singer\n  O\nt B-song\nf I-song\n\n")
    save("cm/train/ch.train.intent", "play\n")
    assert rows(read("cm")) == [SONG]
    save("cm/train/ch.train.intent", "play\nchat\n")
    with pytest.raises(DataError, match="2 intents for 1 sentences"):
        read("cm")


def test_columns_mistakes(save, rows):
    with pytest.raises(DataError, match=r"a\.txt:2: expected a token and a tag"):
        read(save("a.txt", "听 O\n周\n董 O\n歌 O\n"))
    data = read(save("a.txt", "听\tO\n周\tI-a\n董\tI-b\n"))
    assert rows(data) == [("听周董", None, "a=周", "b=董")]
    assert "continues none" in data.notes[0]


def test_seq_in(save, rows):
    save("d/seq.in", "play taylor swift \n播 放 周 董 mv\n")
    save("d/seq.out", "O B-singer I-singer \nO O B-singer I-singer O\n")
    save("d/label", "play\na#b\n")
    assert rows(read("d")) == [
        ("play taylor swift", "play", "singer=taylor swift"),
        ("播放周董mv", "a#b", "singer=周董"),
    ]
    save("d/seq.out", "O O O\nO O\n")
    with pytest.raises(DataError, match=r"seq\.out:2: 2 tags for the 5 tokens"):
        read("d")
    save("d/label", "play\n")
    with pytest.raises(DataError, match="label: 1 lines for the 2"):
        read("d")


def test_smp2019(save, rows):
    slots = {"to": "南京", "from": "南京南站", "absent": "上海"}
    row = {"text": "南京南站到南京", "domain": "map", "intent": "ROUTE", "slots": slots}
    data = read(save("a.json", [row]))
    assert rows(data) == [("南京南站到南京", "map.ROUTE", "from=南京南站", "to=南京")]
    assert data.notes == ["a.json:2: left out a slot whose value is inside another, or not there"]


def test_massive(save, rows):
    def row(partition, utt, annot_utt):
        return {"partition": partition, "intent": "go", "utt": utt, "annot_utt": annot_utt}

    file = save(
        "zh-CN.jsonl",
        [
            row("train", "8 : 30去new york吧", "[time : 8 : 30] 去 [place : new york] 吧"),
            row("test", "去虹桥", "去 [place : 虹桥]"),
        ],
    )
    assert rows(read(file)) == [("8 : 30去new york吧", "go", "time=8 : 30", "place=new york")]
    assert rows(read(file, partition="test")) == [("去虹桥", "go", "place=虹桥")]
    with pytest.raises(DataError, match="no examples"):
        read(file, partition="dev")


def test_snips_json(save, rows):
    chunks = [{"text": "去"}, {"text": "虹桥", "entity": "place", "slot_name": "to"}]
    when = {"text": "三个", "entity": "snips/number", "slot_name": "seats"}
    place = {"data": [{"value": "上海", "synonyms": ["魔都"]}], "automatically_extensible": False}
    dataset = {
        "intents": {"ride": {"utterances": [{"data": [*chunks, when]}]}},
        "entities": {"place": place, "snips/number": {}},
    }
    data = read(save("a.json", dataset))
    assert rows(data) == [("去虹桥三个", "ride", "to=虹桥", "seats=三个")]
    assert (data.values, data.synonyms) == ({"to": ["上海", "魔都"]}, {})
    assert data.slot_synonyms == {"to": {"上海": ["魔都"]}}
    assert (data.complete, data.slot_types) == (["to"], {"seats": "number"})
    benchmark = {"ride": [{"data": [{"text": "虹桥", "entity": "place"}]}]}
    assert rows(read(save("b.json", benchmark))) == [("虹桥", "ride", "place=虹桥")]


def test_snips_yaml(save, rows):
    content = """
    type: intent
    name: ride
    utterances:
    - 到[to](西湖)
    - 去[to:place](虹桥)
    - 回[to]
    - 坐[car]
    ---
    type: entity
    name: place
    values:
    - [上海, 魔都]
    """
    data = read(save("a.yaml", content))
    assert [row[::2] for row in rows(data)] == [
        ("到西湖", "to=西湖"),
        ("去虹桥", "to=虹桥"),
        ("回上海", "to=上海"),
    ]
    assert data.values == {"to": ["上海", "魔都"]}
    assert data.notes[0].startswith("a.yaml:7: left out an example")


def test_fasttext(save, rows):
    data = read(
        save("a.txt", "__label__ride 去 new york\n你\u3000好 __label__hi __comment__x y\n没标\n")
    )
    assert rows(data) == [("去new york", "ride"), ("你\u3000好", "hi")]
    assert "a.txt:3: left out a line with no label" in data.notes


TAGS = ["O", "B-city", "I-city"]
LAYOUTS = {
    "weibo": {"a.conll": "去0\tO\n苏0\tB-city\n州1\tI-city\n"},
    "conll": {"a.txt": "-DOCSTART- -X- -X- O\n\n去 v B-VP O\n苏 n B-NP B-city\n州 n I-NP I-city\n"},
    "numbered": {"a.txt": "1 去 O\n2 苏州 B-city\n"},
    "cluener": {"a.json": '{"text": "去苏州", "label": {"city": {"苏州": [[1, 2]]}}}'},
    "arrays": {"a.jsonl": [{"tokens": list("去苏州"), "ner_tags": TAGS}]},
    "text and tags": {"a.json": [{"text": "去苏州", "labels": TAGS}]},
    "two files": {"sentences.txt": "去 苏 州\n", "tags.txt": " ".join(TAGS)},
    "unspaced": {"train.words.txt": "去苏州\n", "train.labels.txt": " ".join(TAGS)},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_of_named_entities(save, rows, layout):
    files = [save(f"d/{name}", content) for name, content in LAYOUTS[layout].items()]
    for paths in ["d"], files, files[-1:]:
        assert rows(read(*paths)) == [("去苏州", None, "city=苏州")]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ({"tokens": ["去", "苏"], "ner_tags": [0, 1]}, "the tags' names"),
        ({"tokens": ["去", "苏"], "tags": TAGS}, "no 3 tokens"),
        ({"text": "去苏州", "label": {"city": {"昆明": [[1, 2]]}}}, "does not cover"),
    ],
)
def test_tags_that_do_not_fit(save, row, cause):
    with pytest.raises(DataError, match=rf"^a\.jsonl:1: .*{cause}"):
        read(save("a.jsonl", [row]))


def test_a_snips_slot_keeps_each_intents_meaning_across_files(save):
    intents = "type: intent\nname: {}\nutterances: ['买[item:{}](苹果)']\n"
    entities = "type: entity\nname: {}\nvalues: [{}]\n"
    save("d/a.yml", intents.format("eat", "fruit") + "---\n" + intents.format("buy", "brand"))
    save("d/b.yml", entities.format("fruit", "苹果"))
    save("d/c.yml", entities.format("brand", "[Apple, 苹果]"))
    data = read("d")
    assert (data.values, data.slot_synonyms) == ({"item": ["苹果", "Apple"]}, {})
    assert data.intent_synonyms == {
        "eat": {"item": {"苹果": []}},
        "buy": {"item": {"Apple": ["苹果"]}},
    }
