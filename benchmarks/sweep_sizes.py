"""What work on a whole data set costs, on made-up data of any shape."""

import gc
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import zici
from benchmarks.cpu_time import Costs, command, cost, each, once
from benchmarks.sweep_data import Language, Shape
from benchmarks.sweep_inputs import ONE_PASS, SHORT_TRAINING
from zici import Dataset
from zici.evaluation.checks import check
from zici.evaluation.comparison import Comparison
from zici.evaluation.report import write_report
from zici.evaluation.run import Run
from zici.formats import writing
from zici.nn.fast.recipe import Fast, FastRecipe
from zici.training.suspects import suspects
from zici.training.tensors import Example

_SINGLES = 100
_STEPPED_EXAMPLES = 12_000


class _BriefRecipe(FastRecipe):
    """Prepares every example and steps through only some, as steps grow linearly by design."""

    def epochs(self, rng: random.Random) -> Iterator[list[Example]]:
        # A sample, as an epoch begins with its made-up sentences.
        return (rng.sample(its, min(len(its), _STEPPED_EXAMPLES)) for its in super().epochs(rng))


class _Brief(Fast):
    recipe = _BriefRecipe


@cache
def _data(shape: Shape, seed: int) -> Dataset:
    return Language(shape).data(seed)


@cache
def _trained(shape: Shape, folder: Path) -> tuple[Path, float]:
    data, path = _data(shape, 0), folder / f"{hash(shape)}.zici"
    dev = _data(replace(shape, examples=min(shape.examples // 5, _SINGLES)), 2)
    settings = SHORT_TRAINING if shape.characters == Shape.characters else ONE_PASS
    gc.unfreeze()
    gc.collect()
    return path, once(lambda: zici.train(data, arch=_Brief, dev=dev, settings=settings).save(path))


def whole_data(shape: Shape, folder: Path, with_commands: bool) -> Costs:
    """The test data has the training data's shape."""
    _trained(
        Shape(examples=10, intents=2, characters=10), folder
    )  # The first imports a great deal.
    data, test, (path, seconds) = _data(shape, 0), _data(shape, 1), _trained(shape, folder)
    yield "`train`", seconds
    yield "`check`", cost(partial(check, data, test))
    yield "`check`'s suspects", cost(partial(suspects, data))
    yield "`load`", cost(partial(zici.load, path))
    model, texts = zici.load(path), [u.text for u in test]
    if shape.characters == Shape.characters and not any(p.slots for p in model.parse_many(texts)):
        raise RuntimeError("the model finds no slots, so its times would mean nothing")
    yield "One `parse`", each(model.parse, texts[:_SINGLES])

    # A report's time follows its errors. One model for every size keeps their share the same.
    path, _ = _trained(replace(shape, examples=min(shape.examples, Shape.examples)), folder)
    model, runs, page = zici.load(path), list[Run](), folder / "report.html"
    yield "`parse_many`", cost(lambda: runs.append(Run.of_model("model", model, test)))

    def report(compared: bool) -> None:
        new = replace(runs[0])  # A run keeps its scores, and a copy does not.
        write_report(page, new, "test", Comparison(new, replace(new)) if compared else None)

    yield "Scores", cost(lambda: replace(runs[0]).scores)
    yield "Scores and report", cost(partial(report, False))
    yield "The same with a baseline", cost(partial(report, True))
    if with_commands:
        writing.write(test, "jsonl", rows := folder / "test.jsonl")
        yield "`zici check --quick`", command("check", rows, "--quick", statuses=(0, 1))
        yield "`zici convert`", command("convert", rows, "--to=rasa")
        yield "`zici evaluate --report`", command("evaluate", path, rows, "--report", page)
