"""`POST /model/parse` under wrk, on Linux: beside Rasa's server, and in a soak."""

import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path
from statistics import median

import zici
from benchmarks import datasets, options, systems, timing
from benchmarks.peers.diet import train_diet
from benchmarks.servers import TOKEN, Server, rasa_server, zici_server
from benchmarks.stalling import StalledClients
from benchmarks.store import Result, Store
from benchmarks.tables import print_table

STORE = Store("serving")
DATA_SET = "ecdt"
CONNECTIONS = 16
ROUNDS = 3
SOAK_REQUESTS, SOAK_RELOADS = 200_000, 50
STALLED_CONNECTIONS, MAX_STALL_SECONDS = 500, 30
_RELOAD_SECONDS = 1  # At least, so that the soak outlasts the stalled connections' timeout.
_LEVEL = 1.05
"""The most that the last fifth's memory may be of the second fifth's."""


def start_wrk(server: Server, bodies: Path, connections: int, seconds: int) -> subprocess.Popen:
    script, url = Path(__file__).with_suffix(".lua"), f"{server.url}/model/parse?token={TOKEN}"
    load = "-t1", f"-c{connections}", f"-d{seconds}", "--timeout=30"
    return subprocess.Popen(["wrk", *load, "-s", script, url, "--", bodies], stdout=subprocess.PIPE)


def wrk_result(wrk: subprocess.Popen) -> Result:
    return json.loads(wrk.communicate()[0].splitlines()[-1])


def compare(model: Path, rasa: tuple[Path, Path] | None, bodies: Path, seconds: int) -> Result:
    """The servers take turns. Each figure is the median of the rounds, and failures their sum."""

    def load(server: Server, connections: int) -> Result:
        return wrk_result(start_wrk(server, bodies, connections, seconds))

    with ExitStack() as stack:
        servers = {"Rasa, 1 worker": stack.enter_context(rasa_server(*rasa))} if rasa else {}
        servers["zici, 1 worker"] = stack.enter_context(zici_server(model))
        servers["zici, 2 workers"] = stack.enter_context(zici_server(model, workers=2))
        runs = {
            f"{name}|{connections}": partial(load, server, connections)
            for connections in (CONNECTIONS, 1)
            for name, server in servers.items()
            if connections > 1 or name.endswith("1 worker")
        }
        rounds = timing.interleaved(runs, ROUNDS)
    return {
        key: {f: (sum if f == "failed" else median)(run[f] for run in its) for f in its[0]}
        for key, its in rounds.items()
    }


def soak(model: Path, bodies: Path) -> Result:
    """Two workers, swapping between two model files that differ, beside stalled clients."""
    files = [bodies.with_name(name) for name in ("a.zici", "b.zici")]
    shutil.copyfile(model, files[0])
    other = zici.load(model)
    other.threshold = 0.123
    other.save(files[1])
    megabytes = []
    with (
        zici_server(files[0], workers=2) as server,
        closing(StalledClients(server.port, STALLED_CONNECTIONS)) as stalled,
    ):
        wrk = start_wrk(server, bodies, CONNECTIONS, seconds=3600)
        try:
            for reload in range(1, SOAK_RELOADS + 1):
                server.ask("PUT", "/model", {"model_file": files[reload % 2].name})
                wanted = SOAK_REQUESTS * reload / SOAK_RELOADS + CONNECTIONS
                until = time.monotonic() + _RELOAD_SECONDS
                while time.monotonic() < until or _answered(server) < wanted:
                    if wrk.poll() is not None:
                        raise RuntimeError("wrk stopped early")
                    stalled.replace_dropped()
                    time.sleep(0.05)
                megabytes.append(round(_resident_megabytes(server.pid), 1))
        finally:
            wrk.send_signal(signal.SIGINT)
        return wrk_result(wrk) | {
            "reloads": len(megabytes),
            "megabytes": megabytes,
            "stalled_dropped": stalled.dropped,
            "longest_stall_seconds": round(stalled.longest_seconds, 1),
        }


def _answered(server: Server) -> float:
    lines = server.ask("GET", "/metrics").splitlines()
    counted = b'zici_requests_total{route="/model/parse"'
    return sum(float(line.split()[-1]) for line in lines if line.startswith(counted))


def _resident_megabytes(pid: int) -> float:
    """Of a process and its descendants."""
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return pages * os.sysconf("SC_PAGESIZE") / 1e6 + sum(
        map(_resident_megabytes, map(int, children))
    )


def print_comparison(figures: Result) -> None:
    rows = []
    for key, f in figures.items():
        name, connections = key.split("|")
        rasa = figures.get(f"Rasa, 1 worker|{connections}")
        ratio = f"{f['per_second'] / rasa['per_second']:.1f}x" if rasa else ""
        times = f"{f['p50_ms']:.2f}", f"{f['p99_ms']:.2f}"
        rows.append([name, connections, f"{f['per_second']:,.0f}", ratio, *times, f["failed"]])
    header = ["Server", "Connections", "Requests a second", "Over Rasa", "p50, ms", "p99, ms"]
    print_table(f"Serving on {len(os.sched_getaffinity(0))} cores", [*header, "Failed"], rows)


def judge_soak(result: Result) -> None:
    fifth = SOAK_RELOADS // 5
    early, late = (median(result["megabytes"][i * fifth : (i + 1) * fifth]) for i in (1, 4))
    figures = {
        "Requests": f"{result['requests']:,}",
        "Reloads": result["reloads"],
        "Failed": result["failed"],
        "MB, reloads 11 to 20": round(early),
        "MB, reloads 41 to 50": round(late),
        "Stalled connections dropped": result["stalled_dropped"],
        "Longest stall, s": result["longest_stall_seconds"],
    }
    print_table("Soak", list(figures), [list(figures.values())])
    if result["failed"] or late > early * _LEVEL:
        raise SystemExit("the soak failed: a request was dropped, or memory grew")
    if result["longest_stall_seconds"] > MAX_STALL_SECONDS:
        raise SystemExit("the soak failed: a stalled connection was kept too long")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds the data sets")
    options.add_rasa(parser)
    parser.add_argument("--model", type=Path, help=f"by default, fast trained on {DATA_SET}")
    parser.add_argument("--seconds", type=int, default=5, help="for each server in each round")
    parser.add_argument("--soak", action="store_true", help="run the soak, not the comparison")
    arguments = parser.parse_args()

    corpus = datasets.load(arguments.data, DATA_SET)
    model = arguments.model or systems.train_zici("fast", corpus).path
    with tempfile.TemporaryDirectory() as folder:
        bodies = Path(folder, "bodies.jsonl")
        texts = datasets.texts(datasets.sample(corpus.test, 2000))
        bodies.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
        if arguments.soak:
            run = partial(soak, model, bodies)
            judge_soak(STORE.get("soak", run, redo=True, stalled=STALLED_CONNECTIONS))
            return
        python = arguments.rasa_python
        rasa = (python, train_diet(python, corpus, epochs=1).path) if python else None
        run = partial(compare, model, rasa, bodies, arguments.seconds)
        print_comparison(STORE.get("wrk", run, redo=True))


if __name__ == "__main__":
    main()
