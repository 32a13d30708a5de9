"""What the sweep times: each feature's CPU seconds at one size, by the name of its row."""

import gc
import json
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from typing import Any

import zici
from benchmarks import servers
from benchmarks.sweep_data import Language, Shape, words
from tests.tiny_bert import make_tiny_bert
from zici import Dataset, Model, Utterance
from zici.evaluation.checks import check
from zici.evaluation.comparison import Comparison
from zici.evaluation.report import write_report
from zici.evaluation.run import Run
from zici.formats import writing
from zici.nn.architectures import ARCHITECTURES
from zici.nn.fast.recipe import Fast, FastRecipe
from zici.training.suspects import suspects
from zici.training.tensors import Example

Costs = Iterator[tuple[str, float]]

_REPEATED_UNDER_SECONDS = 0.2
_BATCH = 200
_STEPPED_EXAMPLES = 12_000
_LISTED_VALUES = 10_000
_ONE_PASS = {"epochs": 1}
_SHORT_TRAINING = {"epochs": 1, "min_steps": 180}
_FILE_NAMES = {
    "jsonl": "a.jsonl",
    "rasa": "b.yml",
    "csv": "c.csv",
    "columns": "d.txt",
    "seq-in": "e",
}


class _BriefRecipe(FastRecipe):
    """Prepares every example and steps through only some, as steps grow linearly by design."""

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        return (examples[:_STEPPED_EXAMPLES] for examples in super().epochs(rng))


class _Brief(Fast):
    recipe = _BriefRecipe


def _own_clock() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def _once(run: Callable[[], object], clock: Callable[[], float] = _own_clock) -> float:
    gc.freeze()  # Or a collection would walk all of PyTorch, and land on whichever row was due.
    start = clock()
    run()
    return clock() - start


def cost(run: Callable[[], object], clock: Callable[[], float] = _own_clock) -> float:
    """A slow run is timed once. For a quick one that run only warms up."""
    if (first := _once(run, clock)) > _REPEATED_UNDER_SECONDS:
        return first
    return median(_once(run, clock) for _ in range(3))


def _each(
    call: Callable[[str], object], texts: Sequence[str], clock: Callable[[], float] = _own_clock
) -> float:
    call(texts[0][:20])  # A feature's first use may import or build something.
    return cost(lambda: [call(text) for text in texts], clock) / len(texts)


def _command(*arguments: object, statuses: Sequence[int] = (0,)) -> float:
    def run() -> None:
        command = [sys.executable, "-m", "zici", *map(str, arguments)]
        done = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        # A crash exits with 1, as `check` does when it finds an error.
        if done.returncode not in statuses or b"Traceback" in done.stderr:
            raise RuntimeError(done.stderr.decode())

    return cost(run)


@contextmanager
def _served(model: Path) -> Iterator[tuple[Callable[..., None], Callable[[], float]]]:
    """A call that posts JSON on one open connection, and the server's CPU clock."""
    with (
        servers.zici_server(model) as server,
        closing(HTTPConnection(server.url.removeprefix("http://"))) as connection,
    ):

        def post(path: str, **body: Any) -> None:
            connection.request("POST", f"{path}?token={servers.TOKEN}", json.dumps(body).encode())
            response = connection.getresponse()
            content = response.read()
            if response.status != 200:
                raise RuntimeError(content.decode())

        # What clock_getcpuclockid gives on Linux; Python does not wrap it.
        yield post, partial(time.clock_gettime, ~server.pid << 3 | 2)


def _train(data: Dataset, path: Path, **options: Any) -> Path:
    zici.train(data, **options).save(path)
    return path


@cache
def _plain_model(folder: Path) -> Path:
    return _train(Language(Shape()).data(), folder / "plain.zici", settings=_SHORT_TRAINING)


@cache
def _with_options(folder: Path) -> dict[str, Model]:
    data, values = Language(Shape()).data(), words(_LISTED_VALUES, random.Random(1), (2, 3, 4))
    listed, complete = zici.load(_plain_model(folder)), zici.load(_plain_model(folder))
    listed.add_values("slot2", values)
    complete.add_values("slot2", values, complete=True)
    train = partial(zici.train, settings=_SHORT_TRAINING)
    return {
        f"{_LISTED_VALUES:,} listed values": listed,
        "The same as a complete list": complete,
        "A pattern": train(replace(data, patterns={"slot1": ["[二三四五六七八九]十."]})),
        "Resolved values": train(replace(data, slot_types={"slot0": "time", "slot1": "number"})),
    }


@cache
def _architectures(folder: Path) -> dict[str, Path]:
    data = Language(Shape(examples=40)).data()
    plain = data.with_utterances(Utterance(u.text, u.intent) for u in data)
    tiny = {"encoder": str(make_tiny_bert(folder / "bert", max_positions=512))}
    return {
        name: _train(
            data if architecture.tags_slots else plain,
            folder / f"{name}.zici",
            arch=name,
            settings=_ONE_PASS | (tiny if name == "bert" else {}),
        )
        for name, architecture in ARCHITECTURES.items()
        if name != "fast"
    }


def _texts(length: int, characters: int) -> list[str]:
    return Language(Shape()).texts(min(max(characters // length, 1), _BATCH), length)


def _title(architecture: str) -> str:
    return f"`{architecture}`" + ", tiny" * (architecture == "bert")


def architectures(length: int, folder: Path) -> Costs:
    texts = _texts(length, 200)
    for name, path in {"fast": _plain_model(folder), **_architectures(folder)}.items():
        yield _title(name), _each(zici.load(path).parse, texts)


def options(length: int, folder: Path) -> Costs:
    texts, path = _texts(length, 4_000), _plain_model(folder)
    model = zici.load(path)
    yield "`parse`", _each(model.parse, texts)
    yield "`parse_many`", cost(lambda: list(model.parse_many(texts))) / len(texts)
    for title, other in _with_options(folder).items():
        yield title, _each(other.parse, texts)
    yield "`commands`", _each(partial(model.parse, commands=True), texts)
    yield "`explain`", _each(model.explain, texts)
    yield "`embed`", _each(model.embed, texts)
    yield "`embed`, many", cost(partial(model.embed, texts)) / len(texts)
    with _served(path) as (post, clock):
        for route in "/v1/parse", "/model/parse", "/v1/explain":
            yield f"HTTP `{route}`", _each(lambda t, r=route: post(r, text=t), texts, clock)
        many = cost(partial(post, "/v1/parse-many", texts=texts), clock)
        yield "HTTP `/v1/parse-many`", many / len(texts)


def whole_data(shape: Shape, folder: Path) -> Costs:
    """The test data has the training data's shape."""
    language, path = Language(shape), folder / "model.zici"
    data, test = language.data(), language.data(seed=1)
    dev = Language(replace(shape, examples=min(shape.examples // 5, _BATCH))).data(seed=2)
    _plain_model(folder)  # The first training imports a great deal.
    settings = _SHORT_TRAINING if shape.characters == Shape.characters else _ONE_PASS
    gc.unfreeze()
    gc.collect()
    yield "`train`", _once(partial(_train, data, path, arch=_Brief, dev=dev, settings=settings))
    yield "`check`", cost(partial(check, data, test))
    yield "`check`'s suspects", cost(partial(suspects, data))

    model = zici.load(path)
    runs: list[Run] = []
    yield "`parse_many`", cost(lambda: runs.append(Run.of_model("model", model, test)))
    yield "`evaluate`", cost(partial(zici.evaluate, model, test))
    run, page = runs[0], folder / "report.html"

    def report(compared: bool) -> None:
        new = replace(run)  # A run keeps its scores, and a copy does not.
        write_report(page, new, "test", Comparison(new, replace(run)) if compared else None)

    yield "Scores and report", cost(partial(report, False))
    yield "The same with a baseline", cost(partial(report, True))
    files = {format: folder / name for format, name in _FILE_NAMES.items()}
    for format, file in files.items():
        yield f"Write {format}", cost(partial(writing.write, test, format, file))
        yield f"Read {format}", cost(partial(zici.read, file, format=format))

    rows = files["jsonl"]
    yield "`zici check --quick`", _command("check", rows, "--quick", statuses=(0, 1))
    yield "`zici convert`", _command("convert", rows, "--to=rasa")
    yield "`zici parse`", _command("parse", path, "--input", rows, "--workers=1")
    yield "`zici evaluate --report`", _command("evaluate", path, rows, "--report", page)
    yield "`load`", cost(partial(zici.load, path))
    texts = [u.text for u in test.utterances[:_BATCH]]
    yield "One `parse`", _each(model.parse, texts)
    with _served(path) as (post, clock):
        yield "One HTTP `/v1/parse`", _each(lambda t: post("/v1/parse", text=t), texts, clock)


def start_up(folder: Path) -> Costs:
    path, rows = _plain_model(folder), folder / "ten.jsonl"
    writing.write(Language(Shape(examples=10, intents=2)).data(), "jsonl", rows)
    for title, code in ("Python alone", ""), ("`import zici`", "import zici"):
        yield title, cost(partial(subprocess.run, [sys.executable, "-c", code], check=True))
    yield "`zici --help`", _command("--help")
    yield "`zici info`", _command("info", path)
    for name, model in {"fast": path, **_architectures(folder)}.items():
        yield f"`zici parse`, {_title(name)}", _command("parse", model, "开灯")
    for option in "--commands", "--explain":
        yield f"`zici parse {option}`", _command("parse", path, "开灯", option)
    yield "`zici embed`", _command("embed", path, "开灯")
    yield "`zici check`", _command("check", rows)
    yield "`zici train`", _command("train", rows, "--set=epochs=1", "-o", folder / "ten.zici")
    with _served(path) as (_, clock):
        yield "`zici serve`", clock()
