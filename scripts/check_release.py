"""Installs zici as a stranger would, outside the checkout, and has each install do its job.

It needs uv and git on PATH, a package index, and on Linux unshare.
docs/installing.md says what each part checks.
"""

import argparse
import http.client
import json
import os
import runpy
import socket
import subprocess
import sys
import tarfile
import tempfile
import time
import zipfile
from contextlib import chdir
from importlib.resources import files
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAVED = ROOT / "tests" / "saved" / "format-1.zici"
EXAMPLE = ROOT / "examples" / "assistant"
BACKBONE = "zici/pretrained/backbone.npz"
MAX_BACKBONE_BYTES = 15_000_000
CONSTRAINTS = "--constraints", ROOT / "scripts" / "constraints.txt"
PLATFORMS = "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "x86_64-manylinux_2_28"
PYTHONS = "3.11", "3.14"
OLDEST_MACOS = "14.0"
SCRIPTS = "Scripts" if os.name == "nt" else "bin"
TEXT = "打开卧室的台灯"
# A network namespace of its own, where nothing can be reached. Other systems stay connected.
OFFLINE = ("unshare", "--net", "--map-root-user") if sys.platform == "linux" else ()


def run(*command, status=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    shown = " ".join(done.args)
    assert done.returncode == status, f"{shown} gave {done.returncode}\n{done.stdout}{done.stderr}"
    return done


# The jobs. Each runs in an install of its own, in a folder that they share.

ZICI = Path(sys.executable).with_name("zici")


def parse(model, *arguments):
    return [json.loads(line) for line in run(ZICI, "parse", model, *arguments).stdout.splitlines()]


def names_the_extra(extra, *arguments):
    message = run(ZICI, *arguments, status=1).stderr
    assert f'pip install ".[{extra}]"' in message.splitlines()[-1], message
    assert "Traceback" not in message, message


def installed_backbone():
    from zici.pretrained.backbone import load_backbone

    folder = files("zici.pretrained")
    assert folder.is_relative_to(sys.prefix), f"{folder} is not the install's own"
    assert (folder / "backbone.npz").read_bytes() == (ROOT / "src" / BACKBONE).read_bytes()
    assert (folder / "CREDITS.md").is_file()
    return load_backbone()


def train():
    import zici
    from zici.sklearn import TextClassifier

    data = EXAMPLE / "train.jsonl", EXAMPLE / "slots.json"
    run(ZICI, "train", *data, "-o", "fast.zici", "--set", "epochs=8")
    assert parse("fast.zici", TEXT)[0]["ranking"][0]["intent"] == "TurnOn"
    assert zici.load("fast.zici").info()["settings"]["width"] == installed_backbone().width

    # Only the backbone can know words that these examples lack.
    examples = {"苹果": "food", "香蕉": "food", "北京": "place", "上海": "place"}
    classifier = TextClassifier(epochs=1).fit([*examples], [*examples.values()])
    assert classifier.predict(["葡萄", "成都"]).tolist() == ["food", "place"]
    sentences = {"data": [{"sentences": ["[请]开灯"]}]}
    Path("home.json").write_text(json.dumps({"language": "zh-CN", "intents": {"on": sentences}}))
    assert {example.text for example in zici.read("home.json")} == {"开灯", "请开灯"}
    if sys.version_info < (3, 14):  # As gensim's marker in pyproject.toml says.
        Path("two.csv").write_text("text,label\ngood day,yes\nbad day,no\n")
        run(ZICI, "train", "two.csv", "-o", "car.zici", "--arch", "car", "--set", "epochs=1")
    names_the_extra("bert", "train", *data, "-o", "none.zici", "--arch", "bert")


def bert():
    import zici

    runpy.run_path(str(ROOT / "tests" / "tiny_bert.py"))["make_tiny_bert"]("encoder")
    data = zici.read(EXAMPLE / "test.jsonl")
    data = data.with_utterances(data.utterances[::4])
    zici.train(data, arch="bert", settings={"encoder": "encoder", "epochs": 1}).save("bert.zici")
    zici.train(data, teacher="bert.zici", settings={"epochs": 1}).save("student.zici")
    assert parse("bert.zici", TEXT)[0]["ranking"]


def bare():
    from xlsxwriter import Workbook

    import zici

    def rounded(line):
        return json.loads(line, parse_float=lambda number: round(float(number), 1))

    expected = [*map(rounded, SAVED.with_suffix(".jsonl").read_text("utf-8").splitlines())]
    texts = [row["text"] for row in expected]
    printed = run(ZICI, "parse", SAVED, *texts, "--commands", "--workers", 2).stdout
    assert [*map(rounded, printed.splitlines())] == expected, printed
    for model in Path().glob("*.zici"):  # What the jobs before this one trained.
        assert parse(model, TEXT)[0]["ranking"]

    installed_backbone()  # Which `suggest` reads, with no PyTorch.
    run(ZICI, "suggest", SAVED, EXAMPLE / "test.jsonl", "-n", 3, "-o", "picks.xlsx")
    Path("picks.xlsx").unlink()
    assert zici.resolve("date", "2026年春节") == "2026-02-17"

    with Workbook("test.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["文本", "意图"])
        sheet.write_row(1, 0, [TEXT, "turn_on"])
    Path("lists.yml").write_text("patterns: {degree: ['[0-9]+']}\n")
    assert "errors: 0" in run(ZICI, "check", "test.xlsx", "lists.yml").stdout
    scores = run(ZICI, "evaluate", SAVED, "test.xlsx", "--json", "--report", "report.html").stdout
    assert json.loads(scores)["intent_accuracy"] == 1
    assert "--output" in run(ZICI, "train", "--help").stdout
    assert "MODEL" in run(ZICI, "parse", status=2).stderr

    training = "train", "test.xlsx", "-o", "none.zici"
    names_the_extra("train", *training)
    names_the_extra("bert", *training, "--teacher", "encoder")
    names_the_extra("serve", "serve", SAVED, "--port", 0)
    names_the_extra("parquet", "parse", SAVED, TEXT, "-o", "none.parquet")
    names_the_extra("ray", "parse", SAVED, TEXT, "--ray", "no address")


def serve():
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def ask(method, path, body=None):
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
        headers = {"authorization": "Bearer check", "accept": "text/html"}
        connection.request(method, path, body and json.dumps(body), headers)
        reply = connection.getresponse()
        assert reply.status < 300, (path, reply.status, reply.read())
        return reply.read().decode()

    command = ZICI, "serve", SAVED, f"--port={port}", "--workers=2", "--token=check"
    with Path("log").open("wb") as log, subprocess.Popen(command, stdout=log, stderr=log) as server:
        try:
            deadline = time.monotonic() + 60
            while (said := Path("log").read_text("utf-8")).count("startup complete") < 2:
                assert server.poll() is None and time.monotonic() < deadline, said
                time.sleep(0.1)
            ask("POST", "/v1/values", {"slot": "device", "values": ["新风机"]})
            reply = json.loads(ask("POST", "/model/parse", {"text": TEXT}))
            assert reply["intent"]["name"] == "turn_on"
            assert "<html" in ask("GET", "/")
            assert "/v1/parse" in ask("GET", "/openapi.json")
            assert "zici_texts_total" in ask("GET", "/metrics")
        finally:
            server.terminate()


def parquet():
    import pyarrow as pa
    import pyarrow.parquet as pq

    pq.write_table(pa.table({"id": [7], "text": [TEXT]}), "in.parquet")
    run(ZICI, "parse", SAVED, "-i", "in.parquet", "-o", "out.parquet")
    [row] = pq.read_table("out.parquet").to_pylist()
    assert (row["id"], row["intent"], len(row["slots"])) == (7, "turn_on", 2)


def ray():
    local_cluster = runpy.run_path(str(ROOT / "tests/bulk/local_ray.py"))["local_cluster"]
    with local_cluster(n_cpus=1) as ray:
        address = ray.get_runtime_context().gcs_address
        assert parse(SAVED, TEXT, "--ray", address) == parse(SAVED, TEXT)


JOBS = {job.__name__: job for job in (train, bert, bare, serve, parquet, ray)}
NEED_LOOPBACK = "serve", "ray"
PARTS = {
    "platforms": JOBS,
    "wheel": JOBS,
    "git": ("train", "bare"),  # The other extras add nothing that git could lose.
    # The constraint on torch would leave its floor untried.
    "floors": ("bare", "serve", "parquet", "ray"),
}


# The parts of the check.


def requirement(job, source):
    return f"zici{'' if job == 'bare' else f'[{job}]'} @ {source}"


def check_contents(wheel):
    tracked = set(run("git", "ls-files", "-z", cwd=ROOT).stdout.split("\0"))
    package = {name.removeprefix("src/") for name in tracked if name.startswith("src/")}
    with zipfile.ZipFile(wheel) as file:
        shipped = {name for name in file.namelist() if ".dist-info/" not in name}
        assert {"zici/py.typed", BACKBONE} <= shipped
        assert file.read(BACKBONE) == (ROOT / "src" / BACKBONE).read_bytes()
        assert file.getinfo(BACKBONE).file_size <= MAX_BACKBONE_BYTES
    assert shipped == package, f"in only one of the wheel and git: {sorted(shipped ^ package)}"
    with tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as file:
        junk = {name.partition("/")[2] for name in file.getnames()} - tracked - {"PKG-INFO"}
    assert not junk, f"in the sdist and not in git: {sorted(junk)}"


def check_platforms(wheel, job):
    for platform, python in product(PLATFORMS, PYTHONS):
        target = "--python-platform", platform, "--python-version", python
        run(
            *("uv", "pip", "compile", "-", "--only-binary", ":all:", *target, *CONSTRAINTS),
            input=requirement(job, wheel.as_uri()),
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS},
        )


def check_install(wheel, job, part, python):
    run("uv", "venv", "--clear", "--python", python, "env")
    install = "uv", "pip", "install", "--python", "env", *CONSTRAINTS
    if part == "floors":
        extra = () if job == "bare" else ("--extra", job)
        lowest = "--resolution", "lowest-direct", "--only-binary", ":all:"
        run(*install, *lowest, "-r", ROOT / "pyproject.toml", *extra)
        run(*install, "--no-deps", wheel)
    else:
        source = f"git+{ROOT.as_uri()}" if part == "git" else wheel.as_uri()
        run(*install, requirement(job, source))
    # Every install has one path, so they can share compiled modules.
    variables = {"PYTHONPYCACHEPREFIX": str(Path("compiled").resolve()), "PYTHONUTF8": "1"}
    variables |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPATH": ""}
    with tempfile.TemporaryDirectory() as home:  # So that no earlier download can stand in.
        variables |= dict.fromkeys(["HOME", "USERPROFILE", "XDG_CACHE_HOME", "HF_HOME"], home)
        inside = Path("env", SCRIPTS, "python").absolute(), "-P", __file__, "--inside", job
        run(*(() if job in NEED_LOOPBACK else OFFLINE), *inside, env=os.environ | variables)


def main():
    parts = "contents", *PARTS
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts)
    parser.add_argument("--jobs", nargs="+", choices=JOBS, default=list(JOBS))
    parser.add_argument("--python", default=sys.executable, help="the Python to install into")
    parser.add_argument("--inside", choices=JOBS, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    if asked.inside:
        return JOBS[asked.inside]()

    def passes(name, check, *arguments):
        try:
            check(*arguments)
        except AssertionError as error:
            print(f"FAILED {name}\n{error}", flush=True)
            return False
        print(f"ok     {name}", flush=True)
        return True

    python = run("uv", "python", "find", asked.python).stdout.strip()
    results = []
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        run("uv", "build", "--out-dir", "dist", ROOT)  # The sdist, and from that the wheel.
        [wheel] = Path("dist").resolve().glob("*.whl")
        if "contents" in asked.parts:
            results.append(passes("contents", check_contents, wheel))
        for part, job in product(asked.parts, asked.jobs):
            if job not in PARTS.get(part, ()):
                continue
            if part == "platforms":
                results.append(passes(f"{part}: {job}", check_platforms, wheel, job))
            else:
                results.append(passes(f"{part}: {job}", check_install, wheel, job, part, python))
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
