"""On a real Ray cluster of one node, which talks to nothing but loopback."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from importlib.util import find_spec
from itertools import cycle, islice

import pytest

from tests.bulk.local_ray import local_cluster
from tests.helpers import ROOT, run_zici

pa = pytest.importorskip("pyarrow")
pq = pytest.importorskip("pyarrow.parquet")

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds a worker by its title")


@pytest.fixture(scope="module")
def ray():
    if not find_spec("ray"):
        pytest.skip("needs the ray extra")
    with local_cluster(n_cpus=2, n_gpus=1) as ray:
        yield ray


def kill_a_busy_worker(command):
    """Only among this process's descendants. False if the command ends first."""
    import psutil  # Ray brings it.

    while command.poll() is None:
        for process in psutil.Process().children(recursive=True):
            with suppress(psutil.Error):
                if "".join(process.cmdline()).startswith("ray::Map(_work)"):
                    process.kill()
                    return True
        time.sleep(0.01)
    return False


def test_every_row_comes_out_once_though_a_worker_dies(
    ray, assistant_path, assistant_data, tmp_path
):
    texts = islice(cycle(u.text for u in assistant_data), 40_000)
    lines = [json.dumps({"id": n, "text": text}) for n, text in enumerate(texts)]
    lines[20_000] = "{broken"
    source, output = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text("\n".join(lines))
    arguments = ["parse", assistant_path, "-i", source, "--reference-time", "2026-05-01T09:00"]
    arguments += ["--threshold", "0.999"]

    address = ray.get_runtime_context().gcs_address
    assert address.startswith("127.0.0.1:")
    with (
        output.open("wb") as stdout,
        subprocess.Popen(
            [sys.executable, "-m", "zici", *arguments, "--ray", address],
            stdout=stdout,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        ) as command,
    ):
        while command.poll() is None and not output.stat().st_size:
            time.sleep(0.01)
        killed = kill_a_busy_worker(command)
        errors = command.communicate(timeout=120)[1].decode()

    assert killed, errors
    assert "in.jsonl:20001: not a JSON object" in errors
    assert "1 of 40,000 rows" in errors
    alone = run_zici(*arguments, "--workers", 1).stdout.splitlines()
    assert len(alone) == 40_000
    assert output.read_text("utf-8").splitlines() == alone


def test_the_manuals_pipeline(ray, assistant_model, tmp_path, monkeypatch):
    texts = ["打开台灯", None, "啊" * 10_001, "明天早上七点叫我"]
    (tmp_path / "chats").mkdir()
    table = pa.table({"id": range(4), "text": texts, "intent": ["gold"] * 4})
    pq.write_table(table, tmp_path / "chats" / "0.parquet")
    assistant_model.save(tmp_path / "bot.zici")
    monkeypatch.chdir(tmp_path)

    manual = (ROOT / "docs" / "bulk.md").read_text("utf-8")
    code = re.search(r"```python\n(import ray\n.*?)```", manual, re.DOTALL)[1]
    for _ in range(2):  # A second run must not add its rows to the first's.
        exec(code.replace("/shared", str(tmp_path)), {})

    rows = pq.read_table("parsed").sort_by("id").to_pylist()
    assert [row["intent"] for row in rows] == ["gold"] * 4
    assert [row["predicted_intent"] for row in rows] == ["TurnOn", None, None, "SetAlarm"]
    assert [bool(row["predicted_error"]) for row in rows] == [False, False, True, False]


def test_gpu_tasks_share_a_worker(ray):
    """Ray only counts GPUs, so the cluster can claim one that is not there."""
    from zici.bulk.cluster import task_options

    tasks = ray.data.from_items(list(range(4)), override_num_blocks=4)
    pids = tasks.map(lambda _: {"pid": os.getpid()}, **task_options("cuda")).take_all()
    assert len({row["pid"] for row in pids}) == 1


def test_an_address_with_no_cluster_is_refused(ray, assistant_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        result = run_zici("parse", assistant_path, "开灯", "--ray", address)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith(f"error: cannot reach Ray at {address}")
