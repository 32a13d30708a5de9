"""What a model file keeps of its examples, and what can be got back from it."""

import json
import zipfile
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

import zici
from tests.helpers import HOME, ROOT, dataset, recipe_of
from tests.runtime.file.rebuilding import Attack
from zici import Slot, Utterance
from zici.runtime.file.fingerprints import sentence_fingerprints
from zici.runtime.file.parts import to_members
from zici.text import ngrams
from zici.text.privacy import fingerprint, has_private, masked
from zici.training.boundaries import fit_boundaries
from zici.values.lexicon import Lexicon

SENTENCES = {
    "call": "打给[13800138000](contact)|拨[幺三九零零一三九零零零](contact)|打给[欧阳娜](contact)"
    "|打给[95588](contact)|[欧阳娜](contact)的电话|打给[老王](contact)|让欧阳娜接|问欧阳娜好",
    "pay": "转到卡6222 0212 3456 7890|查卡6222 0212 3456 7890|订单[KC204817](order)付款"
    "|身份证11010519491231002X|号码[0571](area)[88886666](contact)",
    "send": "发给[zoe.wu@example.com](contact)|告诉他[保险柜的钥匙在花盆下面](body)",
}
SECRETS = [
    "13800138000",
    "幺三九",
    "6222",
    "3456",
    "204817",
    "110105",
    "0571",
    "8888",
    "example",
    "zoe",
    "花盆",
]


def readable(parts):
    members = to_members(parts)
    lexicon = json.loads(members["lexicon.json"])
    del lexicon["splitter"]["script"], lexicon["hidden"]
    manifest = json.loads(members["manifest.json"])
    dictionary = json.loads(members["featurizer.json"])["segmenter"]
    return str([lexicon, manifest["settings"], manifest["responses"], dictionary]).lower()


@pytest.fixture(scope="module")
def model_path(tmp_path_factory):
    data = dataset(
        SENTENCES,
        values={"contact": ["95588", "司马光"]},
        synonyms={"欧阳娜": ["娜姐"], "老王": ["王哥"]},
        slot_synonyms={"contact": {"司马光": ["砸缸的"]}},
    )
    path = tmp_path_factory.mktemp("models") / "private.zici"
    zici.train(data, settings={"min_steps": 20, "dictionary": ["欧阳娜", "转账"]}).save(path)
    return path


@pytest.mark.parametrize(
    "text",
    [
        "138-0013-8000",
        "１３８００１３８０００",
        "一三八，零零一三",
        "壹貳參肆伍",
        "x7k9m2",
        "a@b.cn",
    ],
)
def test_private_runs(text):
    assert has_private(f"是{text}吗")
    assert len(masked(text)) == len(text)
    assert set(masked(text)) <= set("0x-，@.")


@pytest.mark.parametrize(
    "text", ["调到25.5度", "2026年3月11日", "三万五千二百", "iPhone15", "1208房"]
)
def test_ordinary_numbers(text):
    assert masked(text) == text


def test_no_number_address_or_message_is_readable(model_path):
    text = readable(zici.load(model_path).parts)
    assert [secret for secret in SECRETS if secret in text] == []
    assert "95588" in text


def test_no_hash_or_weight_tells_one_number_from_another():
    def traces(number):
        data = dataset(SENTENCES | {"dial": f"呼叫[{number}](contact)|快点呼叫{number}"})
        known = Lexicon.fit(data)
        boundaries = fit_boundaries(data, known.splitter, 0)
        hashes = sentence_fingerprints(data, known.splitter, lambda its: [False] * len(its))
        return known, hashes, boundaries, recipe_of("fast", data).vocabulary.keys.tolist()

    assert traces("13712345678") == traces("15987654321")
    assert traces("一三七一二三四") == traces("幺五九八七六五")


def test_a_sentence_with_a_number_is_still_known(model_path):
    assert zici.load(model_path).was_trained_on("打给13800138000")


def test_a_number_that_an_example_gives_as_a_value_is_kept_only_if_listed():
    data = dataset(SENTENCES, synonyms={"13512345678": ["我妈"]})
    data.utterances.append(Utterance("打给我妈", "call", (Slot("contact", 2, 4, "13512345678"),)))
    with pytest.warns(UserWarning, match="the value of 'contact' is left out"):
        known = Lexicon.fit(data)
    assert (known.synonyms, known.labelled_values) == ({}, {})
    known = Lexicon.fit(replace(data, values={"contact": ["13512345678"]}))
    assert known.labelled_values == {"contact": {"我妈": "13512345678"}}


def test_replaced_values_are_nowhere(model_path):
    model = zici.load(model_path)
    old = "欧阳", "娜姐", "司马光", "砸缸的", "95588"
    assert all(value in readable(model.parts) for value in old)
    model.set_values("contact", ["老王"])
    text = readable(model.parts)
    assert [value for value in old if value in text] == []
    assert "王哥" in text
    assert "转账" in text


def test_replaced_values_leave_no_bytes_and_listed_ones_no_keys(model_path, tmp_path):
    model = zici.load(model_path)
    model.set_values("contact", ["老王"])
    model.save(tmp_path / "new.zici")
    with zipfile.ZipFile(tmp_path / "new.zici") as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    for value in "欧阳", "娜姐", "司马光", "砸缸的":
        assert value.encode() not in content
        assert json.dumps(value)[1:-1].encode() not in content
    attack = Attack(tmp_path / "new.zici")
    assert set("司马光砸缸").isdisjoint(attack.alphabet)
    assert not np.isin(ngrams.word_key("司马光"), attack.own_keys)


def test_the_attack_rebuilds_a_model_of_format_1():
    rebuilt = Attack(ROOT / "tests" / "saved" / "format-1.zici").sentences()
    assert len([text for text in rebuilt if len(text) > 4]) >= 5


def test_it_rebuilds_only_short_phrases_of_a_new_model(assistant_path, assistant_data):
    attack = Attack(assistant_path)
    assert len(attack.graph_pairs()) > 300
    model = zici.load(assistant_path)
    rebuilt = [text for text in attack.sentences(500_000) if len(text) > 4]
    model.parts.fingerprints = frozenset()
    # A hash is kept for a sentence that the model might otherwise refuse.
    assert [p.text for p in model.parse_many(rebuilt) if p.intent and p.confidence >= 0.8] == []
    assert len(rebuilt) <= 0.01 * len(assistant_data)

    attack.fingerprints = {fingerprint(u.text) for u in assistant_data}
    assert len([text for text in attack.sentences(500_000) if len(text) > 4]) >= 3


def test_no_training_sentence_is_refused_for_want_of_a_hash(assistant_path, assistant_data):
    model = zici.load(assistant_path)
    model.threshold = 0.8
    assert all(p.intent for p in model.parse_many(u.text for u in assistant_data))


def test_a_message_in_tiny_data_is_not_rebuilt(model_path):
    attack = Attack(model_path)
    assert attack.confirms("告诉他保险柜的钥匙在花盆下面")
    assert [text for text in attack.sentences(20_000) if "钥匙" in text] == []
    assert attack.boundary_pairs().isdisjoint(pairwise("保险柜的钥匙在花盆"))


def test_a_planted_number_is_not_rebuilt(model_path, assistant_path):
    """A guess at the whole sentence is not confirmed, and no pair of its digits is kept."""
    spoken = Attack(model_path)
    assert set("幺三九").isdisjoint(spoken.alphabet)
    for attack, text in [
        (spoken, "拨幺三九零零一三九零零零"),
        (spoken, "打给13800138000"),
        (Attack(assistant_path), "拨号13800138000"),
    ]:
        assert not attack.confirms(text)
        assert ngrams.code("13800138000") * ngrams.UNIT.factors[0] not in attack.keys
        assert not any(b"13800138000" in member for member in attack.members.values())


def test_an_out_of_scope_sentence_is_seen_but_not_trained_on():
    data = dataset(HOME | {"out_of_scope": "恐龙是怎么灭绝的"})
    parts = zici.train(data, settings={"epochs": 1}).parts
    assert parts.has_seen("恐龙是怎么灭绝的") and parts.has_seen("开灯")
    assert not parts.was_trained_on("恐龙是怎么灭绝的")
    assert not parts.has_seen("恐龙")


def test_the_dictionary_is_not_described(model_path):
    assert "转账" not in str(zici.load(model_path).info())
