"""One training job: from a recipe to a finished Model."""

import hashlib
from dataclasses import asdict, dataclass
from functools import partial

import msgspec
import torch

from zici.data.utterance import Dataset, Utterance
from zici.errors import SettingError
from zici.runtime.commands.screening import may_have_cue
from zici.runtime.file.fingerprints import SURE, sentence_fingerprints
from zici.runtime.file.manifest import Manifest
from zici.runtime.file.parts import Parts
from zici.runtime.model import Model
from zici.text.privacy import masked
from zici.training.boundaries import fit_boundaries
from zici.training.loop import History, dev_scores, fit
from zici.training.progress import Progress
from zici.training.qualifiers import fit_qualifiers
from zici.training.recipe import Recipe
from zici.values.lexicon import Lexicon


@dataclass(frozen=True)
class Job:
    data: Dataset
    dev: Dataset | None
    seed: int
    device: str | None
    timezone: str
    progress: Progress

    def place(self, recipe: Recipe) -> None:
        gpu = recipe.prefers_gpu and torch.cuda.is_available()
        name = self.device or ("cuda" if gpu else "cpu")
        try:
            torch.zeros(1, device=name).item()
        except (RuntimeError, AssertionError, ImportError) as error:
            cause = str(error).partition("\n")[0]
            raise SettingError(f"cannot use device {name!r}: {cause}") from error
        recipe.network.to(name)

    def run(self, recipe: Recipe) -> Model:
        history = self._fit(recipe, self.dev, f"Training {recipe.architecture.name}")
        if self.dev:
            recipe.calibrate(self.dev)
        else:
            recipe.calibrate_without_dev(lambda r: self._fit(r, None, "Calibrating"), self.seed)
        return self._model(recipe, history)

    def _fit(self, recipe: Recipe, dev: Dataset | None, title: str) -> History:
        self.place(recipe)
        return fit(recipe, dev, self.seed, self.progress, title)

    def _model(self, recipe: Recipe, history: History) -> Model:
        data = self.data
        manifest = Manifest(
            arch=recipe.architecture.name,
            settings=msgspec.to_builtins(asdict(recipe.settings)),
            seed=self.seed,
            featurizer=recipe.featurizer.kind,
            decoding=recipe.architecture.decoding,
            segmenter=recipe.settings.segmenter,
            labels=recipe.labels,
            reject=data.rejects_by_default,
            threshold=recipe.calibration.threshold,
            retrieval_intents=data.retrieval_intents,
            responses=data.responses,
            slot_types=data.slot_types,
            intent_slot_types=data.intent_slot_types,
            corrections=data.is_for_assistant,
            timezone=self.timezone,
            n_utterances=len(data),
            data_digest=_digest(data),
            history=history,
        )
        lexicon = recipe.lexicon or Lexicon.fit(data, count_values=False)
        manifest.qualifiers = fit_qualifiers(data, recipe.commands, lexicon.splitter.script)
        graph = recipe.export(self.seed)
        boundaries = fit_boundaries(data, lexicon.splitter, self.seed)
        model = Model(Parts(manifest, graph, recipe.featurizer, lexicon, frozenset(), boundaries))
        seen = sentence_fingerprints(data, lexicon.splitter, partial(_are_sure, model))
        model.parts.fingerprints = seen
        if self.dev:
            engine = recipe.engine() if recipe.export_is_exact else model.engine
            manifest.scores = dev_scores(engine, self.dev, recipe).headlines()
        return model


def _are_sure(model: Model, sentences: list[Utterance]) -> list[bool]:
    results = model.parse_many([u.text for u in sentences], words=[u.words for u in sentences])
    return [bool(r.intent) and r.confidence >= SURE and not may_have_cue(r.text) for r in results]


def _digest(data: Dataset) -> str:
    rows = [
        (masked(u.text), u.labels or u.intent, [(s.label, s.start, s.end) for s in u.slots])
        for u in data
    ]
    return hashlib.sha256(msgspec.json.encode(rows)).hexdigest()
