"""One training job: from a new network to a finished Model."""

import hashlib
import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import asdict, dataclass

import msgspec
import torch

from zici.data.request import Request
from zici.data.utterance import OUT_OF_SCOPE, Dataset
from zici.errors import SettingError
from zici.nn.network import Calibration, Network
from zici.runtime.file.manifest import Manifest
from zici.runtime.file.parts import Parts, fingerprint
from zici.runtime.model import Model
from zici.text.featurizer import Inputs
from zici.training.boundaries import fit_boundaries
from zici.training.calibration import calibrate, split_for_rehearsal
from zici.training.graph import Graph
from zici.training.loop import History, dev_scores, fit
from zici.training.progress import Progress
from zici.values.lexicon import Lexicon

_TYPICAL_TEXTS = 400


@dataclass(frozen=True)
class Job:
    data: Dataset
    dev: Dataset | None
    seed: int
    device: str | None
    timezone: str
    progress: Progress

    def place(self, network: Network) -> Network:
        gpu = network.prefers_gpu and torch.cuda.is_available()
        name = self.device or ("cuda" if gpu else "cpu")
        try:
            torch.zeros(1, device=name).item()
        except (RuntimeError, AssertionError, ImportError) as error:
            cause = str(error).partition("\n")[0]
            raise SettingError(f"cannot use device {name!r}: {cause}") from error
        return network.to(name)

    def run(self, network: Network) -> Model:
        title = f"Training {network.name}"
        history = fit(self.place(network), self.data, self.dev, self.seed, self.progress, title)
        if self.dev:
            network.calibration = calibrate(network, self.dev)
        elif network.blends:
            network.calibration = self._rehearse(network)
        return self._model(network, history)

    def _rehearse(self, network: Network) -> Calibration:
        """Calibrates a quicker stand-in, so that the real network can learn from every example."""
        kept, held_out = split_for_rehearsal(self.data, self.seed)
        if not held_out:
            return network.calibration
        stand_in = self.place(network.stand_in(kept, network.settings.lengthened(1 / 3)))
        fit(stand_in, kept, None, self.seed, self.progress, "Calibrating")
        return network.adopt(calibrate(stand_in, held_out))

    def _model(self, network: Network, history: History) -> Model:
        data = self.data
        manifest = Manifest(
            arch=network.name,
            settings=msgspec.to_builtins(asdict(network.settings)),
            seed=self.seed,
            featurizer=network.featurizer.kind,
            decoding=network.decoding,
            segmenter=network.settings.segmenter,
            labels=network.labels,
            reject=data.is_for_assistant,
            threshold=network.calibration.threshold,
            retrieval_intents=data.retrieval_intents,
            responses=data.responses,
            slot_types=data.slot_types,
            timezone=self.timezone,
            n_utterances=len(data),
            data_digest=_digest(data),
            history=history,
        )
        lexicon = network.lexicon or Lexicon.fit(data, count_values=False)
        graph = Graph(network).export(self._typical_inputs(network))
        seen = _fingerprints(data, lexicon)
        boundaries = fit_boundaries(data, lexicon.splitter, self.seed)
        model = Model(Parts(manifest, graph, network.featurizer, lexicon, seen, boundaries))
        if self.dev:
            # Rounding to integers moves a few answers. Otherwise PyTorch is the quicker.
            engine = model.engine if network.integer_layers else Graph(network).engine()
            manifest.scores = dev_scores(engine, self.dev).headlines()
        return model

    def _typical_inputs(self, network: Network) -> Iterator[Inputs]:
        featurizer, rng = network.featurizer, random.Random(self.seed)
        sample = rng.sample(self.data.utterances, min(len(self.data), _TYPICAL_TEXTS))
        for encoded in (featurizer.encode(Request.of(u)) for u in sample):
            if encoded.length:
                yield featurizer.stack([encoded])


def _digest(data: Dataset) -> str:
    rows = [(u.text, u.intent, u.slots, u.words) for u in data]
    return hashlib.sha256(msgspec.json.encode(rows)).hexdigest()


def _fingerprints(data: Dataset, lexicon: Lexicon) -> frozenset[int]:
    intents = defaultdict(set)
    for utterance in data:
        if utterance.intent is not None:
            intents[fingerprint(lexicon.splitter.key(utterance.text))].add(utterance.intent)
    return frozenset(
        key for key, seen in intents.items() if len(seen) == 1 and OUT_OF_SCOPE not in seen
    )
