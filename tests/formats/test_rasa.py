from pathlib import Path

import pytest

from zici.data.utterance import Slot
from zici.errors import DataError
from zici.formats import read


def nlu(*examples, intent="ride"):
    return f"nlu:\n- intent: {intent}\n  examples: |\n" + "".join(f"    - {e}\n" for e in examples)


def test_every_kind_of_markup(save):
    data = read(
        save(
            "nlu.yml",
            nlu(
                "去[虹桥](place)",
                "去[魔都](place:上海)",
                '从[家]{"entity":"place","role":"from","group":1,"value":"home"}走',
                '到[西湖][{"entity":"place"},{"entity":"sight"}]',
                '🥵[两]{"entity":"seats","value":2}位',
            ),
        )
    )
    assert [(u.text, *u.slots) for u in data] == [
        ("去虹桥", Slot("place", 1, 3)),
        ("去魔都", Slot("place", 1, 3, "上海")),
        ("从家走", Slot("place", 1, 2, "home", "from", "1")),
        ("到西湖", Slot("place", 1, 3)),
        ("🥵两位", Slot("seats", 1, 2, "2")),
    ]
    assert [u.source for u in data] == [f"nlu.yml:{line}" for line in range(4, 9)]
    assert data.synonyms == {"上海": ["魔都"], "home": ["家"], "2": ["两"]}
    assert data.notes == ["nlu.yml:7: left out a span that overlaps another"]
    assert data.assistant


def test_scalars_stay_strings(save, rows):
    content = """
    nlu:
    - intent: off
      examples:
      - text: no
      - text: 21:45
    - intent: 007
      examples:
      - 1.50
    """
    assert rows(read(save("a.yml", content))) == [("no", "off"), ("21:45", "off"), ("1.50", "007")]


def test_stickers_and_links_are_text(save, rows):
    texts = [
        "好的[微笑][玫瑰]",
        "看[这里](https://example.com)",
        "去[虹桥]（place）",
        "[捂脸](╯‵□′)╯",
    ]
    data = read(save("a.yml", nlu(*texts, "[流汗]打开[风扇](device)")))
    assert rows(data)[:-1] == [(text, "ride") for text in texts]
    assert data.utterances[-1].slots == (Slot("device", 6, 8),)


@pytest.mark.parametrize(
    "marked",
    ['开[灯]{"entity": "device"', "开[灯](device", '开[灯]{"role": "a"}', "开[灯]{'entity': 'a'}"],
)
def test_broken_markup_names_its_line(save, marked):
    with pytest.raises(DataError, match=r"^a\.yml:5: the annotation of '灯'"):
        read(save("a.yml", nlu("你好", marked)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (nlu("a", intent="a/b/c"), "4: .*more than one /"),
        ("nlu:\n- intent: a\n  examples: >\n    - b\n    - c\n", r"3: write 'examples: \|'"),
        ("nlu:\n- intent: a\n  example: |\n    - b\n", "2: 'examples' is missing"),
        ("nlu:\n- intnet: a\n  examples: |\n    - b\n", "2: an nlu item needs"),
        (nlu("a") + nlu("b"), "5: the key 'nlu' is repeated"),
        ("nlu:\n- intent: a\n\texamples: b\n", "3: not valid YAML"),
        (nlu("你好", "a\x01"), "5: not valid YAML"),
    ],
)
def test_mistakes_name_their_line(save, content, message):
    with pytest.raises(DataError, match=rf"^a\.yml:{message}"):
        read(save("a.yml", content))


def test_a_project(save, rows):
    save("bot/config.yml", "pipeline:\n- name: JiebaTokenizer\n- name: FallbackClassifier\n")
    save(
        "bot/domain.yml",
        "responses:\n  utter_faq/fare:\n  - text: 十四元\n  utter_hi:\n  - text: 嗨",
    )
    save("bot/endpoints.yml", "nlu:\n  url: somewhere\n")
    save("bot/tests/test_nlu.yml", nlu("不该读到"))
    save("bot/data/test_data.yml", nlu("留作测试"))
    save("bot/data/test_drive.yml", nlu("我要试驾", intent="drive") + "    漏了横线\n")
    save("bot/data/train/faq.yml", nlu("起步价多少", intent="faq/fare") + "rules:\n- rule: a\n")
    save("bot/data/other.yml", "keywords: [a]\n")
    save(
        "bot/data/lists.yml",
        """
        nlu:
        - {synonym: 上海, examples: "- 申城\\n- 魔都"}
        - lookup: place
          examples: |
            - 虹桥
        - regex: order
          examples: |
            - \\bKC\\d{6}\\b
        """,
    )
    data = read("bot")
    assert rows(data) == [("我要试驾", "drive"), ("起步价多少", "faq/fare")]
    assert data.retrieval_intents == ["faq"]
    assert data.responses == {"faq/fare": [{"text": "十四元"}]}
    assert data.synonyms == {"上海": ["申城", "魔都"]}
    assert (data.values, data.patterns) == ({"place": ["虹桥"]}, {"order": [r"\bKC\d{6}\b"]})
    for said in "JiebaTokenizer", "own threshold", "other.yml", "rules", "test_drive.yml:5":
        assert said in "\n".join(data.notes)
    assert read("bot/data") == data
    assert rows(read("bot", partition="test")) == [("留作测试", "ride")]


def test_markdown(save, rows):
    save("bot/config.yml", "pipeline: supervised_embeddings\n")
    save("bot/data/places.txt", "虹桥\n\n浦东\n")
    save("bot/data/stories.md", "## happy path\n* greet\n  - utter_greet\n")
    content = """
    ## intent:ride
    <!-- - 不要
    - 这些 -->
    * 去[虹桥](place) <!-- 常用 -->
    ## synonym:上海
    + 魔都
    ## lookup:place
    data/places.txt
    - 西湖
    """
    file = save("bot/data/nlu.md", content)
    for data in read("bot"), read(file):
        assert rows(data) == [("去虹桥", "ride", "place=虹桥")]
        assert data.utterances[0].source.endswith("nlu.md:4")
        assert (data.values, data.synonyms) == (
            {"place": ["虹桥", "浦东", "西湖"]},
            {"上海": ["魔都"]},
        )


def test_json(save):
    entity = {"start": 1, "end": 3, "entity": "place", "value": "上海"}
    sections = {
        "lookup_tables": [{"name": "place", "elements": ["虹桥"]}],
        "regex_features": [{"name": "zip", "pattern": "[0-9]{6}"}],
        "entity_synonyms": [{"value": "上海", "synonyms": ["申城"]}],
        "common_examples": [{"text": "去魔都", "intent": "ride", "entities": [entity]}] * 2,
    }
    data = read(save("nlu.json", {"rasa_nlu_data": sections}))
    assert [u.slots for u in data] == [(Slot("place", 1, 3, "上海"),)] * 2
    lines = Path("nlu.json").read_text("utf-8").splitlines()
    starts = [f"nlu.json:{number}" for number, line in enumerate(lines) if '"text"' in line]
    assert [u.source for u in data] == starts
    assert data.synonyms == {"上海": ["魔都", "申城"]}
    assert (data.values, data.patterns) == ({"place": ["虹桥"]}, {"zip": ["[0-9]{6}"]})


@pytest.mark.parametrize("way", ["relative", "absolute", "link"])
def test_a_lookup_cannot_leave_the_project(save, way):
    outside = Path(save("private.txt", "secret")).absolute()
    path = {"relative": "../private.txt", "absolute": outside, "link": "link"}[way]
    file = save("bot/nlu.md", f"## intent:a\n- b\n## lookup:c\n{path}\n")
    if way == "link":
        Path("bot/link").symlink_to(outside)
    for source in "bot", file:
        with pytest.raises(DataError, match=r"nlu\.md:4: .* not a file inside the project"):
            read(source)


def test_an_entitys_name_may_be_chinese_or_start_with_an_at_sign(save, rows):
    assert rows(read(save("a.yml", nlu("去[苏州](@city)", "[晕](@_@)")))) == [
        ("去苏州", "ride", "@city=苏州"),
        ("[晕](@_@)", "ride"),
    ]
    with pytest.raises(DataError, match="not closed"):
        read(save("a.yml", nlu("去[苏州](城市")))


def test_an_intent_with_no_examples_and_a_regex_for_an_intent_are_noted(save):
    data = read(save("a.yml", nlu("打车") + "- intent: b\n- {regex: ride, examples: [车$]}\n"))
    assert (data.intents, data.patterns) == (["ride"], {})
    assert ["no examples" in data.notes[0], "after an intent" in data.notes[1]] == [True, True]


def test_markdown_goes_on_past_a_plain_heading_and_has_responses(save, rows):
    content = "## intent:faq/fare\n- 多少钱\n## 补充\n- 贵吗\n## intnet:b\n- 不要\n"
    save("d/nlu.md", content)
    save("d/responses.md", "## 车费\n* faq/fare\n    - 十四元\n")
    save("d/stories.md", "## 问\n* faq/fare\n    - respond_faq\n")
    data = read("d")
    assert rows(data) == [("多少钱", "faq/fare"), ("贵吗", "faq/fare")]
    assert data.responses == {"faq/fare": [{"text": "十四元"}]}


def test_a_responses_numbers_and_booleans_keep_their_types(save):
    response = "  - {text: 14, custom: {n: 3, ok: true, id: '3', code: 010, say: no, x: ~}}"
    data = read(save("a.yml", f"{nlu('a')}responses:\n  utter_faq/fare:\n{response}"))
    custom = {"n": 3, "ok": True, "id": "3", "code": "010", "say": "no", "x": None}
    assert data.responses == {"faq/fare": [{"text": "14", "custom": custom}]}
