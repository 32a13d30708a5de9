"""From a Dataset to a Model."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from numbers import Integral
from os import PathLike
from typing import Any

import torch

from zici.data.label_sets import with_known_labels, with_labels
from zici.data.utterance import Dataset
from zici.errors import DataError, SettingError, expect, expect_many
from zici.formats.rasa.markup import without_own_value
from zici.io.files import StrPath
from zici.nn.architectures import ARCHITECTURES, find_architecture, make_settings
from zici.nn.fast.distillation import Student, distil
from zici.nn.fast.recipe import LARGE, Fast
from zici.nn.fast.several_labels import SeveralLabels
from zici.nn.network import Network
from zici.runtime.model import Model
from zici.training.job import Job
from zici.training.progress import Progress
from zici.training.settings import Settings
from zici.values.resolve import local_time


def train(
    data: Dataset,
    *,
    dev: Dataset | None,
    arch: str | type[Network],
    settings: Mapping[str, Any] | Settings | None,
    seed: int,
    teacher: StrPath | None,
    unlabelled: Iterable[str] | None,
    reject: bool | None,
    timezone: str,
    device: str | None,
    progress: bool,
) -> Model:
    """Documented as `zici.train`."""
    expect(data, Dataset, "train takes a Dataset, from zici.read(path) or Dataset(utterances)")
    expect(dev, Dataset | None, "dev must be a Dataset, from zici.read(path)")
    expect(seed, Integral, "seed must be a whole number")
    expect(teacher, str | PathLike | None, "teacher must be a hub name or a path")
    expect(reject, bool | None, "reject must be True or False")
    expect(timezone, str, "timezone must be a name, such as Asia/Shanghai")
    expect(device, str | torch.device | None, "device must be a name, such as cuda")
    if unlabelled is not None:
        expect_many(unlabelled, "unlabelled must be a list of texts")
    architecture = find_architecture(arch)
    is_taught = teacher is not None or unlabelled is not None
    if is_taught and architecture is not Fast:
        raise SettingError(
            f"only fast learns from a teacher or unlabelled texts, not {architecture.name}"
        )
    if data.has_several_labels:
        _check_several_labels(data, architecture, is_taught)
        architecture, data = SeveralLabels, data.with_utterances(with_labels(data, {}))
        dev = dev and dev.with_utterances(with_known_labels(dev.utterances, set(data.intents)))
    elif dev and dev.has_several_labels:
        raise DataError(
            "the dev data has rows of several labels or none, but every training row has one; "
            "read both with --label-separator to learn several"
        )
    chosen: Any = make_settings(Student if is_taught else architecture, settings)
    _check(data, architecture, timezone)
    data = _without_own_values(data)
    if chosen.segmenter != "given":
        data, dev = _without_words(data), dev and _without_words(dev)
    job = Job(data, dev, int(seed), device, timezone, Progress(progress))
    # Such small steps only leave further threads spinning.
    is_small = architecture is Fast and not is_taught and len(data) <= LARGE
    with _reproducible(seed), _threads(1 if is_small else torch.get_num_threads()):
        if not is_taught:
            model = job.run(architecture.recipe(architecture, data, chosen))
        else:
            model = distil(job, chosen, teacher, () if unlabelled is None else unlabelled)
    if reject is not None:
        model.reject = reject
    return model


def _check(data: Dataset, architecture: type[Network], timezone: str) -> None:
    if not len(data):
        raise DataError("there are no examples to train on")
    if not data.slot_labels and len(data.intents) < 2:
        found = f"only {data.intents[0]!r}" if data.intents else "no intents and no slots"
        raise DataError(f"training needs at least two labels, and the data has {found}")
    if data.slot_labels and not architecture.tags_slots:
        taggers = ", ".join(name for name, known in ARCHITECTURES.items() if known.tags_slots)
        place = next(u.place for u in data if u.slots)
        raise DataError(f"{place}: {architecture.name} cannot tag slots; these can: {taggers}")
    local_time(None, timezone)  # An unknown zone is an error.


def _check_several_labels(data: Dataset, architecture: type[Network], is_taught: bool) -> None:
    place = next((u.place for u in data if u.labels is not None and len(u.labels) != 1), None)
    cause = f"{place or 'the data'} has several labels or none"
    if architecture is not Fast:
        raise SettingError(f"{cause}; only fast learns those, not {architecture.name}")
    if is_taught:
        raise SettingError(f"{cause}; those cannot be learnt from a teacher or unlabelled texts")
    if not data.intents:
        raise DataError("no example has a label")


def _without_words(data: Dataset) -> Dataset:
    return data.with_utterances(replace(u, words=None) if u.words else u for u in data)


def _without_own_values(data: Dataset) -> Dataset:
    """A `value` that repeats its text is for a test to check, and overrules no synonym."""
    return data.with_utterances(
        replace(u, slots=tuple(without_own_value(slot, u.text) for slot in u.slots))
        if any(slot.value for slot in u.slots)
        else u
        for u in data
    )


@contextmanager
def _threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


@contextmanager
def _reproducible(seed: int) -> Iterator[None]:
    """Seeds PyTorch for the block, and leaves the caller's random state as it was."""
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        torch.set_flush_denormal(True)  # Decayed weights become denormal, and then very slow.
        try:
            yield
        finally:
            torch.set_flush_denormal(False)
