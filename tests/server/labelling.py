"""`zici label` as a user runs it."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

from zici.formats import writing

from .conftest import IMAGE, SCRIPT, training_data
from .process import Server, wait_until

ODD = f"🙂打开{SCRIPT}{IMAGE}"
ROOMS = "卧室", "客厅", "厨房", "书房", "阳台"
LOGS = [ODD] * 500 + [f"{v}{room}的窗帘" for v in ("拉开", "合上", "洗一洗") for room in ROOMS]


def decisions(server):
    path = server.folder / "labelled.jsonl"
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return list(map(json.loads, lines))


@contextmanager
def labelling(folder, *options, token=None):
    writing.write(training_data(), "jsonl", folder / "train.jsonl")
    (folder / "logs.txt").write_text("\n".join([*LOGS, "讲个笑话", "打开台灯"]), "utf-8")
    quick = "--set=epochs=1", "--set=min_steps=10", "--port=0"
    command = [sys.executable, "-m", "zici", "label", "train.jsonl", "--logs=logs.txt", *quick]
    with (folder / "log").open("wb") as log:
        variables = os.environ | {"ZICI_TOKEN": token or ""}
        process = subprocess.Popen([*command, *options], stderr=log, env=variables, cwd=folder)
    server = Server("", process, folder, token)

    def address():
        assert process.poll() is None, server.log
        return re.search(r"running on (http://\S+)", server.log)

    try:
        server.url = wait_until(address)[1]
        yield server
    finally:
        process.terminate()
        process.wait(60)
