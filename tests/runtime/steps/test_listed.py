"""What the user listed is found."""

import pytest

import zici
from tests.helpers import HOME, dataset, found


@pytest.fixture(scope="module", params=["fast", "slot-gated"])
def shop_path(request, tmp_path_factory):
    data = dataset(
        HOME,
        values={"colour": ["红色", "深红色", "A12", "一号"], "device": ["新风机"]},
        patterns={"order": [r"\bDD\d{6}\b"]},
        slot_synonyms={"colour": {"RED": ["大红"]}},
        complete=["room"],
    )
    settings = {"min_steps": 200} if request.param == "fast" else {"epochs": 1}
    path = tmp_path_factory.mktemp("models") / "shop.zici"
    zici.train(data, arch=request.param, settings=settings).save(path)
    return path


@pytest.fixture
def shop(shop_path):
    return zici.load(shop_path)


def matched(model, text):
    slots = model.parse(text).slots
    return [(s.name, s.text, s.value) for s in slots if s.name in ("colour", "order")]


@pytest.mark.parametrize(
    ("text", "slot"),
    [
        ("新风机", ("device", "新风机", 0, 3)),
        (" 新風機。", ("device", "新風機", 1, 4)),
        ("书房", ("room", "书房", 0, 2)),
        ("dd204817", ("order", "dd204817", 0, 8)),
    ],
)
def test_a_text_that_is_one_listed_value_gets_its_slot(shop, text, slot):
    assert found(shop.parse(text)) == [slot]


def test_every_match_of_a_slot_with_no_example_is_tagged(shop):
    assert matched(shop, "DD204817和ＤＤ３０８６４２，要深红色，或者大红") == [
        ("order", "DD204817", "DD204817"),
        ("order", "ＤＤ３０８６４２", "ＤＤ３０８６４２"),
        ("colour", "深红色", "深红色"),
        ("colour", "大红", "RED"),
    ]


@pytest.mark.parametrize("text", ["查DD2048171", "查XDD204817", "要A12B", "要A123", "要十一号"])
def test_part_of_a_code_or_number_is_no_match(shop, text):
    assert matched(shop, text) == []


def test_such_a_slot_is_the_models_and_takes_values(shop):
    assert shop.slots == ["colour", "degree", "device", "order", "room"]
    shop.add_values("colour", ["墨绿"])
    shop.add_values("order", ["上一单"])
    assert [text for _, text, _ in matched(shop, "上一单，换成墨绿")] == ["上一单", "墨绿"]


def test_a_match_leaves_the_tagged_value_beside_it(shop):
    if shop.manifest.arch == "fast":
        assert found(shop.parse("打开红色台灯")) == [
            ("colour", "红色", 2, 4),
            ("device", "台灯", 4, 6),
        ]
    assert ("colour", "红色", 2, 4) in found(shop.parse("打开红色，台灯"))


def test_a_command_is_not_taken_for_a_listed_title(home):
    home.add_values("room", ["关灯", "打开暖气"])
    assert found(home.parse("关灯")) == [("device", "灯", 1, 2)]
    assert [slot.text for slot in home.parse("打开暖气").slots] == ["暖气"]
