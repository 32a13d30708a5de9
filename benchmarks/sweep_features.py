"""What each feature costs on real sentences, through the library, the command line and HTTP."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice, pairwise
from pathlib import Path
from typing import Any

import zici
from benchmarks import datasets
from benchmarks.cpu_time import Costs, command, cost, each, python, served
from benchmarks.noise import noisy
from benchmarks.sweep_inputs import PLACE, TYPES, Inputs
from zici.bulk.formats import choose_input
from zici.bulk.progress import Progress
from zici.bulk.run import run
from zici.bulk.tasks import Embed, Parse
from zici.formats import writing

ONE, MANY, FILE, HTTP, HTTP_MANY = WAYS = "One call", "Batch", "File", "HTTP", "HTTP batch"
WayCosts = Iterator[tuple[str, dict[str, float]]]
"""Each row's name, and its seconds a text in each of the ways that it has."""

_BATCH, _SINGLES = 500, 100
_LONG_CHARACTERS = 2_000


@dataclass(frozen=True)
class Feature:
    title: str
    model: Path
    sentences: list[str]
    options: dict[str, Any] = field(default_factory=dict)
    call: str = "parse"


def _features(inputs: Inputs) -> list[Feature]:
    said, plain = inputs.sentences(), inputs.plain
    pairs = list(pairwise(said))
    return [
        Feature("`parse`", plain, said),
        Feature("Dates and times, with a pattern", inputs.typed, inputs.sentences(*TYPES)),
        Feature(
            "Misheard values, 10,000 listed", inputs.listed, noisy(inputs.sentences(PLACE), 0.2)
        ),
        Feature("Negations", plain, [f"不要{text}" for text in said]),
        Feature("Corrections", plain, [f"{a}，不对，{b}" for a, b in pairs]),
        Feature("`asked`, an answer", plain, inputs.values(PLACE), {"asked": PLACE}),
        Feature("`asked`, a new command", plain, said, {"asked": PLACE}),
        Feature("`intents`", plain, said, {"intents": inputs.massive.train.intents[::3]}),
        Feature("`commands`, of one", plain, said, {"commands": True}),
        Feature(
            "`commands`, of two", plain, [f"{a}，然后{b}" for a, b in pairs], {"commands": True}
        ),
        Feature("Several labels", inputs.several_labels, datasets.texts(inputs.duee.test)),
        Feature("`explain`", plain, said, call="explain"),
        Feature("`embed`", plain, said, call="embed"),
    ]


def _texts(sentences: list[str], length: int | None) -> list[str]:
    """With no length, a batch of the sentences. Otherwise a few texts, of sentences in a row."""
    if length is None:
        return list(islice(cycle(sentences), _BATCH))
    characters = cycle("，".join(sentences) + "，")
    return ["".join(islice(characters, length)) for _ in range(_LONG_CHARACTERS // length or 1)]


def features(inputs: Inputs, length: int | None, ways: tuple[str, ...]) -> WayCosts:
    for_library = {}
    with ExitStack() as stack:
        servers = {}
        for feature in _features(inputs):
            path, texts = feature.model, _texts(feature.sentences, length)
            model = for_library[path] = for_library.get(path) or zici.load(path)
            costs = dict(_in_process(feature, model, texts, ways, inputs.scratch))
            if HTTP in ways and feature.call != "embed":
                servers[path] = servers.get(path) or stack.enter_context(served(path))
                costs |= _over_http(feature, texts, ways, *servers[path])
            yield feature.title, costs

    texts, predict = _texts(inputs.sentences(), length), inputs.classifier.predict_proba
    costs = {ONE: each(lambda text: predict([text]), texts[:_SINGLES])}
    if MANY in ways:
        costs[MANY] = cost(partial(predict, texts)) / len(texts)
    yield "scikit-learn's `predict_proba`", costs
    if length is None:
        for slot, kind in TYPES.items():
            yield (
                f"`zici.resolve`, a {kind}",
                {ONE: each(partial(zici.resolve, kind), inputs.values(slot))},
            )


def _in_process(
    feature: Feature, model: zici.Model, texts: list[str], ways: tuple[str, ...], folder: Path
) -> Costs:
    call, options = feature.call, feature.options
    yield ONE, each(partial(getattr(model, call), **options), texts[:_SINGLES])
    if MANY in ways:
        many = getattr(model, call if call == "embed" else f"{call}_many")
        yield MANY, cost(lambda: list(many(texts, **options))) / len(texts)
    if FILE in ways:
        task = Embed() if call == "embed" else Parse(explain=call == "explain", **options)
        source, output = folder / "in.txt", folder / ("out.npy" if call == "embed" else "out.jsonl")
        source.write_text("".join(" ".join(text.splitlines()) + "\n" for text in texts), "utf-8")

        def work() -> None:
            lines = choose_input(source, None, "utf-8", None, output, [])
            run(model, task, lines, output, Progress(wants_bar=False), workers=1)

        yield FILE, cost(work) / len(texts)


def _over_http(
    feature: Feature, texts: list[str], ways: tuple[str, ...], post: Any, clock: Any
) -> Costs:
    ask = partial(post, f"/v1/{feature.call}", **feature.options)
    yield HTTP, each(lambda text: ask(text=text), texts[:_SINGLES], clock)
    if HTTP_MANY in ways and feature.call == "parse":
        ask_many = partial(post, "/v1/parse-many", texts=texts, **feature.options)
        yield HTTP_MANY, cost(ask_many, clock) / len(texts)


def architectures(inputs: Inputs, length: int) -> Costs:
    texts = _texts(inputs.sentences(), length)[: 200 // length or 1]
    for name, path in inputs.architectures.items():
        yield f"`{name}`" + ", tiny" * (name == "bert"), each(zici.load(path).parse, texts)


def logs(inputs: Inputs, count: int) -> Costs:
    (path := inputs.scratch / "logs.txt").write_text("\n".join(inputs.logs(count)), "utf-8")
    yield "`zici parse`", command("parse", inputs.plain, "--input", path, "--workers=1")
    yield "`zici suggest`", command("suggest", inputs.plain, path)


def start_up(inputs: Inputs) -> Costs:
    model, rows, text = inputs.plain, inputs.scratch / "ten.jsonl", "明天七点叫我"
    writing.write(datasets.sample(inputs.massive.test, 10), "jsonl", rows)
    yield "Python alone", python("-c", "")
    yield "`import zici`", python("-c", "import zici")
    yield "`zici.resolve`", python("-c", "import zici; zici.resolve('time', '明天七点')")
    yield "`zici --help`", command("--help")
    yield "`zici info`", command("info", model)
    yield "`zici parse`", command("parse", model, text)
    yield "`zici parse`, with dates and times", command("parse", inputs.typed, text)
    yield "`zici parse`, with 10,000 values", command("parse", inputs.listed, text)
    for option in "--commands", "--explain":
        yield f"`zici parse {option}`", command("parse", model, text, option)
    yield "`zici embed`", command("embed", model, text)
    yield "`zici evaluate --report`", command("evaluate", model, rows, "--report", f"{rows}.html")
    yield "`zici convert`", command("convert", rows, "--to=rasa")
    yield "`zici check --quick`", command("check", rows, "--quick")
    yield "`zici check`", command("check", rows)
    with served(model) as (_, clock):
        yield "`zici serve`", clock()
