"""Hard inputs, for a model trained with default settings on 26 sentences."""

import gc
import itertools
import math
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import zici
from tests.helpers import found
from zici.errors import InputError

CASES = [
    ("帮我开灯", "turn_on", [("device", "灯", 3, 4)]),
    ("打开厨房空调", "turn_on", [("room", "厨房", 2, 4), ("device", "空调", 4, 6)]),
    ("👨\u200d👩\u200d👧打开台灯", "turn_on", [("device", "台灯", 7, 9)]),
    ("唉……38℃了，打开空调", "turn_on", [("device", "空调", 10, 12)]),
    ("İrem说关掉电视", "turn_off", [("device", "电视", 7, 9)]),
    ("\t关掉 卧室\u3000的电视", "turn_off", [("room", "卧室", 4, 6), ("device", "电视", 8, 10)]),
    ("空调调到２４度", "set_temp", [("device", "空调", 0, 2), ("degree", "２４", 4, 6)]),
    ("请打开\n风扇", "turn_on", [("device", "风扇", 4, 6)]),
    ("关掉电\u200b视", "turn_off", [("device", "电\u200b视", 2, 5)]),
    ("關掉客廳的電視", "turn_off", [("room", "客廳", 2, 4), ("device", "電視", 5, 7)]),
    ("打开卧室的空条", "turn_on", [("room", "卧室", 2, 4), ("device", "空条", 5, 7)]),
]


@pytest.mark.parametrize(("text", "intent", "slots"), CASES)
def test_hard_input(home, text, intent, slots):
    prediction = home.parse(text)
    assert (prediction.intent, found(prediction)) == (intent, slots)


@pytest.mark.parametrize("text", ["", " \n", "\u3000", "\u200b"])
def test_blank_text_has_no_intent(home, text):
    expected = {"text": text, "intent": None, "confidence": 0.0, "slots": [], "ranking": []}
    assert home.parse(text).to_dict() == expected


def test_a_refusal_gives_its_reason(home):
    home.threshold = 1
    refused, known = home.parse_many(["请把灯打开吧", "开灯"])
    assert (refused.intent, refused.reason, refused.best_intent) == (None, "unsure", "turn_on")
    assert (known.intent, known.reason) == ("turn_on", None)


def test_one_string_is_embedded_with_its_words(home):
    words = ["打开", "电视"]
    assert (home.embed("打开电视", words=words) == home.embed(["打开电视"], words=[words])).all()


def test_no_slot_crosses_from_one_command_to_the_next(home):
    prediction = home.parse("打开台灯，再关掉空调")
    assert prediction.intent != "set_temp"
    assert [slot.text for slot in prediction.slots] == ["台灯", "空调"]


def test_the_length_limit(home):
    assert home.parse("啊" * 9996 + "打开电视").ranking
    with pytest.raises(InputError, match="10,001 characters, and the limit is 10,000"):
        home.parse("啊" * 9997 + "打开电视")


@pytest.mark.parametrize("text", [None, 7, b"on", "开\ud800灯"])
def test_what_is_not_text_is_refused(home, text):
    with pytest.raises(InputError):
        home.parse(text)


def test_parse_many_is_lazy_and_takes_no_bare_string(home):
    assert next(home.parse_many(itertools.repeat("关灯"))).intent == "turn_off"
    assert list(home.parse_many([])) == []
    with pytest.raises(InputError):
        list(home.parse_many("关灯"))


def test_variant_forms_score_exactly_as_plain_ones(home):
    assert home.parse("把臥室的ＴＶ關了").ranking == home.parse("把卧室的tv关了").ranking


PIECES = st.sampled_from(["打开", "空调", "卧室", "２４", "度", " ", "\u200b", "e\u0301", "İ", "℃"])
TEXTS = st.lists(PIECES | st.characters(codec="utf-8"), max_size=12).map("".join)


@given(st.lists(TEXTS, max_size=6))
def test_any_text_gives_the_same_sound_result_alone_and_in_a_batch(assistant_model, texts):
    texts = [*texts, "关灯" * 250, *texts]
    for text, prediction in zip(texts, assistant_model.parse_many(texts), strict=True):
        assert prediction == assistant_model.parse(text)
        scores = [part.confidence for part in (prediction, *prediction.slots, *prediction.ranking)]
        assert all(math.isfinite(score) and 0 <= score <= 1 for score in scores)
        assert all(slot.text == text[slot.start : slot.end] != "" for slot in prediction.slots)
        assert all(a.end <= b.start for a, b in itertools.pairwise(prediction.slots))


def test_threads_can_share_a_model(home):
    texts = [text for text, _, _ in CASES] * 50
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(home.parse, texts)) == list(home.parse_many(texts))


def test_the_verb_weighs_most(home):
    assert home.explain("请关掉客厅的电视")[0].text == "关掉"


def test_like_sentences_have_like_vectors(home):
    query, like, unlike = home.embed(["打开电视", "把风扇打开", "温度调到20度"])
    assert query @ like > query @ unlike


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_levels_off(home_path):
    def megabytes_after(first):
        for _ in range(25):
            model = zici.load(home_path)
        texts = (f"{chr(0x4E00 + n % 20_000)}开w{n:x}z{n}" for n in range(first, first + 50_000))
        assert sum(1 for _ in model.parse_many(texts)) == 50_000
        gc.collect()
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6

    warm = megabytes_after(0)
    assert megabytes_after(50_000) < warm + 20
