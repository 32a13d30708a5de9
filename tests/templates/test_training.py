import pickle
import random
import re

import pytest

import zici
from tests.helpers import ROOT, recipe_of
from zici.training.calibration import hold_out
from zici.training.cross_validation import assign_folds

LONG = "(一|二|三|四)" * 8
INTENTS = {intent: [f"{intent}{n}{LONG}" for n in range(5)] for intent in "开关"}


@pytest.fixture(scope="module")
def manuals_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("templates")
    page = (ROOT / "docs/templates.md").read_text("utf-8")
    for name, content in re.findall(r"```yaml\n# (\S+)\n(.*?)```", page, re.DOTALL):
        (folder / name).write_text(content, "utf-8")
    return zici.train(zici.read(folder), settings={"min_steps": 200})


@pytest.mark.parametrize(
    ("text", "intent", "slots"),
    [
        ("帮我把卧室的电灯打开", "turn_on", {"area": "卧室", "device": "light"}),
        ("嗯关掉厨房风扇吧", "turn_off", {"area": "厨房", "device": "风扇"}),
        ("亮度调到百分之三十五", "set_brightness", {"brightness": 35}),
        ("告诉大家火锅准备好了", "broadcast", {"message": "火锅准备好了"}),
    ],
)
def test_the_manuals_templates_train_a_model(manuals_model, text, intent, slots):
    result = manuals_model.parse(text)
    assert result.intent == intent
    assert {slot.name: slot.resolved or slot.value for slot in result.slots} == slots


@pytest.mark.parametrize("arch", ["fast", "slot-gated"])
def test_each_epoch_draws_afresh(read, arch):
    data = read({"a": ["开[灯]" + "[啊]" * 30], "b": ["关" + "[吧]" * 30]})
    changes = {"variants": 0, "nonsense": 0, "width": 16} if arch == "fast" else {}
    epochs = recipe_of(arch, data, **changes).epochs(random.Random(0))
    first, second = ([example.encoded.length for example in next(epochs)] for _ in range(2))
    assert len(first) == len(second) == len(data)
    assert first != second


def test_whole_templates_are_held_out(read):
    data = read(INTENTS)
    kept, held_out = ({u.text[:2] for u in part} for part in hold_out(data, 0))
    assert (len(kept), len(held_out), kept & held_out) == (8, 2, set())
    folds = assign_folds(data, 5, 0)
    assert len({(u.text[:2], fold) for u, fold in zip(data, folds, strict=True)}) == 10


def test_a_wording_that_another_template_keeps_is_not_held_out(read):
    templates = ["开{1..999:n}" + f"[{letter}]" for letter in "abcde"]
    _, held_out = hold_out(read({"a": templates}), 0)
    assert len(held_out)
    assert "开{n}" not in {u.frame for u in held_out}


def test_templates_can_be_sent_to_another_process(read):
    data = read({"a": ["{1..9:n}{x}"]}, lists={"x": {"wildcard": True}})
    here, there = (d.utterances[0].template for d in (data, pickle.loads(pickle.dumps(data))))
    assert here.draw(random.Random(0)) == there.draw(random.Random(0))
