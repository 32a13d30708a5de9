"""What several test files share."""

import os
import re
import subprocess
import sys
from pathlib import Path

from zici import Dataset, Slot, Utterance

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "assistant"


def run_zici(*arguments, stdin=None, env=None):
    """The real command in a new process. Its output is read as UTF-8."""
    command = [sys.executable, "-m", "zici", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"} | (env or {})
    return subprocess.run(
        command, input=stdin or "", env=environment, capture_output=True, encoding="utf-8"
    )


def marked(intent, text):
    """An utterance from `打开[空调](device)`."""
    plain, slots = "", []
    for before, value, name in re.findall(r"([^\[]*)(?:\[(.*?)\]\((.*?)\))?", text):
        plain += before
        if name:
            name, _, role = name.partition(":")
            slots.append(Slot(name, len(plain), len(plain + value), role=role or None))
        plain += value
    return Utterance(plain, intent, tuple(slots))


def dataset(sentences, **lists):
    """From each intent's marked sentences, separated by `|`."""
    rows = [(intent, text) for intent, texts in sentences.items() for text in texts.split("|")]
    return Dataset([marked(intent, text) for intent, text in rows], **lists)


def recipe_of(arch, data, **changes):
    """With its featurizer fitted, and its network built from seed 0 and ready to parse."""
    import torch

    from zici.nn.architectures import find_architecture, make_settings

    torch.manual_seed(0)
    architecture = find_architecture(arch)
    recipe = architecture.recipe(architecture, data, make_settings(architecture, changes))
    recipe.network.eval()
    return recipe


def found(prediction):
    return [(slot.name, slot.text, slot.start, slot.end) for slot in prediction.slots]


HOME = {
    "turn_on": "打开[卧室](room)的[台灯](device)|开[灯](device)|把[客厅](room)[空调](device)打开"
    "|帮我开一下[厨房](room)的[风扇](device)|请打开[电视](device)|天黑了，开[灯](device)吧"
    "|有点闷，打开[风扇](device)|打开[书房](room)[加湿器](device)|快把[台灯](device)开起来",
    "turn_off": "关掉[书房](room)的[风扇](device)|关[灯](device)|把[卧室](room)[电视](device)关了"
    "|帮我关一下[客厅](room)的[灯](device)|请关闭[空调](device)|我出门了，关掉[台灯](device)"
    "|[加湿器](device)不用了，关上吧|关闭[厨房](room)[台灯](device)|快把[风扇](device)关掉",
    "set_temp": "[空调](device)调到[25](degree)度|把[客厅](room)温度设成[21](degree)度"
    "|[暖气](device)调到[30](degree)度|温度改成[19](degree)度|调到[17](degree)度吧"
    "|帮我把[卧室](room)的[空调](device)设为[28](degree)度|[书房](room)温度调成[23](degree)度"
    "|请把[暖气](device)设到[22](degree)度",
}
