"""`zici label` as a user runs it."""

import json

from zici.formats import writing

from .conftest import IMAGE, SCRIPT, training_data
from .process import running

ODD = f"🙂打开{SCRIPT}{IMAGE}"
ROOMS = "卧室", "客厅", "厨房", "书房", "阳台"
LOGS = [ODD] * 500 + [f"{v}{room}的窗帘" for v in ("拉开", "合上", "洗一洗") for room in ROOMS]


def decisions(server):
    path = server.folder / "labelled.jsonl"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return list(map(json.loads, lines))


def labelling(folder, *options, token=None):
    writing.write(training_data(), "jsonl", folder / "train.jsonl")
    (folder / "logs.txt").write_text("\n".join([*LOGS, "讲个笑话", "打开台灯"]), "utf-8")
    quick = "--set=epochs=1", "--set=min_steps=10"
    return running(["label", "train.jsonl", "--logs=logs.txt", *quick, *options], folder, token)
