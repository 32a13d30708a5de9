"""From a Dataset to a Model."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, replace
from math import ceil
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import msgspec
import torch

from zici.errors import DataError, SettingError
from zici.files import StrPath
from zici.nn.network import Network, Settings
from zici.runtime.manifest import Manifest
from zici.runtime.model import Model
from zici.runtime.parts import Parts, fingerprint
from zici.text.lexicon import Lexicon
from zici.training.architectures import ARCHITECTURES, find_architecture, make_settings
from zici.training.calibration import calibrate, split_for_rehearsal
from zici.training.graph import Graph
from zici.training.loop import dev_scores, fit
from zici.training.progress import Progress
from zici.utterance import OUT_OF_SCOPE, Dataset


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
    architecture = find_architecture(arch)
    chosen = make_settings(architecture, settings)
    _check(data, architecture, timezone)
    shown = Progress(progress)
    if chosen.segmenter != "given":
        data, dev = _without_words(data), dev and _without_words(dev)

    def place(network: Network) -> Network:
        return network.to(_find_device(device, network.prefers_gpu))

    with _reproducible(seed):
        network = place(architecture(data, chosen))
        history = fit(network, data, dev, seed, shown, f"Training {architecture.name}")
        if dev:
            network.calibration = calibrate(network, dev)
        elif architecture.blends:
            kept, held_out = split_for_rehearsal(data, seed)
            if held_out:
                rehearsal = place(architecture(kept, _shortened(chosen)))
                fit(rehearsal, kept, None, seed, shown, "Calibrating")
                network.calibration = calibrate(rehearsal, held_out)
        scores = dev_scores(network, dev).headlines() if dev else {}
        graph = Graph(network).export()
    lexicon = Lexicon.fit(data, count_values=network.featurizer.reads_values)
    for_assistant = data.assistant or bool(data.slot_labels) or OUT_OF_SCOPE in data.intents
    manifest = Manifest(
        arch=architecture.name,
        settings=msgspec.to_builtins(asdict(chosen)),
        seed=seed,
        featurizer=network.featurizer.kind,
        decoding=network.decoding,
        segmenter=chosen.segmenter,
        labels=network.labels,
        reject=for_assistant if reject is None else reject,
        threshold=network.calibration.threshold,
        retrieval_intents=data.retrieval_intents,
        responses=data.responses,
        slot_types=data.slot_types,
        timezone=timezone,
        n_utterances=len(data),
        data_digest=_digest(data),
        scores=scores,
        history=history,
    )
    return Model(Parts(manifest, graph, network.featurizer, lexicon, _fingerprints(data, lexicon)))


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
    try:
        ZoneInfo(timezone)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise SettingError(
            f"unknown time zone {timezone!r}; name one like Asia/Shanghai"
        ) from error


def _without_words(data: Dataset) -> Dataset:
    return data.with_utterances(replace(u, words=None) if u.words else u for u in data)


def _shortened(settings: Settings) -> Settings:
    lengths = {
        name: ceil(getattr(settings, name) / 3) for name in ("epochs", "min_steps", "max_steps")
    }
    return replace(settings, **lengths)


def _find_device(name: str | None, prefers_gpu: bool) -> torch.device:
    name = name or ("cuda" if prefers_gpu and torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
        torch.zeros(1, device=device).item()
    except (RuntimeError, AssertionError, ImportError) as error:
        cause = str(error).partition("\n")[0]
        raise SettingError(f"cannot use device {name!r}: {cause}") from error
    return device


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


def _digest(data: Dataset) -> str:
    rows = [(u.text, u.intent, u.slots, u.words) for u in data]
    return hashlib.sha256(msgspec.json.encode(rows)).hexdigest()


def _fingerprints(data: Dataset, lexicon: Lexicon) -> frozenset[int]:
    intents = defaultdict(set)
    for utterance in data:
        if utterance.intent is not None:
            intents[fingerprint(lexicon.splitter.key(utterance.text))].add(utterance.intent)
    return frozenset(
        k for k, seen in intents.items() if len(seen) == 1 and OUT_OF_SCOPE not in seen
    )
