"""A trained model."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import islice, repeat
from typing import Any
from zoneinfo import ZoneInfo

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from zici.errors import InputError, ModelError, SettingError, ZiciError
from zici.files import StrPath
from zici.prediction import Prediction
from zici.runtime import inspection
from zici.runtime.engine import Engine
from zici.runtime.inspection import Weight
from zici.runtime.manifest import Manifest
from zici.runtime.parts import Parts, fingerprint, read_parts, write_parts
from zici.runtime.session import OnnxSession
from zici.text.featurizer import Words

_CHUNK_SIZE = 2048


class Model:
    """Comes from `zici.train` or `zici.load`. Threads may share one."""

    def __init__(self, parts: Parts, threads: int = 1, device: str = "cpu") -> None:
        self.parts = parts
        self.manifest: Manifest = parts.manifest
        self.engine = Engine(
            parts.featurizer.with_lexicon(parts.lexicon),
            OnnxSession(parts.graph, threads, device),
            self.manifest.labels,
            self.manifest.decoding,
        )
        self._zone = ZoneInfo(self.manifest.timezone) if self.manifest.slot_types else None
        self._families = {
            intent: [i for i, other in enumerate(self.intents) if other.startswith(f"{parent}/")]
            for parent in self.manifest.retrieval_intents
            for intent in self.intents
            if intent.startswith(f"{parent}/")
        }

    @property
    def intents(self) -> list[str]:
        return self.manifest.labels.intents

    @property
    def slots(self) -> list[str]:
        return sorted({name for name, _, _ in self.manifest.labels.slots})

    @property
    def reject(self) -> bool:
        """Whether a result under `threshold` gets a null intent."""
        return self.manifest.reject

    @reject.setter
    def reject(self, reject: bool) -> None:
        self.manifest.reject = bool(reject)

    @property
    def threshold(self) -> float:
        """Setting it also turns `reject` on."""
        return self.manifest.threshold

    @threshold.setter
    def threshold(self, threshold: float) -> None:
        if not 0 <= threshold <= 1:
            raise SettingError(f"the threshold must be from 0 to 1, not {threshold}")
        self.manifest.threshold, self.manifest.reject = float(threshold), True

    def parse(
        self,
        text: str,
        *,
        words: Words = None,
        commands: bool = False,
        reference_time: datetime | None = None,
    ) -> Prediction:
        """`words` replaces the segmenter's. Dates count from `reference_time`, by default now."""
        return self._parse((text,), (words,), commands, reference_time)[0]

    def parse_many(
        self,
        texts: Iterable[str],
        *,
        words: Iterable[Words] | None = None,
        commands: bool = False,
        reference_time: datetime | None = None,
    ) -> Iterator[Prediction]:
        """Lazily and in order, a chunk at a time; `words` has an entry for each text."""
        for chunk, its_words in _chunks(texts, words):
            yield from self._parse(chunk, its_words, commands, reference_time)

    def embed(
        self, texts: str | Iterable[str], *, words: Iterable[Words] | None = None
    ) -> NDArray[np.float32]:
        """Unit-length vectors, (texts, width), or (width) for one string. A blank text's is 0."""
        if isinstance(texts, str):
            vector: NDArray[np.float32] = self.embed([texts], words=words)[0]
            return vector
        chunks = list(_chunks(texts, words)) or [([], [])]
        vectors = np.concatenate(
            [inspection.mean_output(self.engine, "vector", *c) for c in chunks]
        )
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors

    def explain(self, text: str, *, words: Words = None) -> list[Weight]:
        """The words that weighed most in the best intent, heaviest first."""
        return inspection.word_importance(self.engine, text, words)

    def word_weights(self, text: str, *, words: Words = None) -> list[Weight]:
        """For each character, the weight that the word adapter gave to its word."""
        return inspection.position_weights(self.engine, "gates", text, words)

    def add_values(self, slot: str, values: Iterable[str], *, complete: bool | None = None) -> None:
        """More values for a slot, with no retraining. `complete` says that there are no others."""
        self._change_values(slot, values, complete, keep=True)

    def set_values(self, slot: str, values: Iterable[str], *, complete: bool | None = None) -> None:
        """Like `add_values`, but forgets the slot's other values, those from examples too."""
        self._change_values(slot, values, complete, keep=False)

    def save(self, path: StrPath) -> None:
        write_parts(path, self.parts)

    def info(self) -> dict[str, Any]:
        """The manifest, and under `holds` what the file keeps of its training data."""
        holds = self.parts.featurizer.holds() | self.parts.lexicon.holds()
        holds["hashes of sentences"] = len(self.parts.fingerprints)
        holds["responses"] = sum(map(len, self.manifest.responses.values()))
        facts: dict[str, Any] = msgspec.to_builtins(self.manifest)
        del facts["labels"], facts["responses"]
        held = {kind: count for kind, count in holds.items() if count}
        return facts | {"intents": self.intents, "slots": self.slots, "holds": held}

    def was_trained_on(self, text: str) -> bool:
        """Whether training saw this text, under one intent. Such a text is never rejected."""
        return fingerprint(self.parts.lexicon.splitter.key(text)) in self.parts.fingerprints

    def _parse(
        self,
        texts: Sequence[str],
        words: Sequence[Words],
        commands: bool,
        reference_time: datetime | None,
    ) -> list[Prediction]:
        if commands:
            return self._parse_commands(texts, words, reference_time or datetime.now(UTC))
        predictions = self.engine.predict(texts, words)
        manifest, lexicon = self.manifest, self.parts.lexicon
        if self._families:
            self._sum_families(predictions, words)
        if manifest.reject:
            for prediction in predictions:
                unsure = prediction.confidence < manifest.threshold
                if unsure and not self.was_trained_on(prediction.text):
                    prediction.intent = None
        if lexicon.forms or lexicon.synonyms:
            for prediction in predictions:
                for slot in prediction.slots:
                    slot.value = lexicon.value(slot.name, slot.text)
        if self._zone:
            self._resolve(predictions, reference_time or datetime.now(self._zone))
        return predictions

    def _parse_commands(
        self, texts: Sequence[str], words: Sequence[Words], reference_time: datetime
    ) -> list[Prediction]:
        from zici.runtime.commands import CommandFinder

        if self.parts.boundaries is None:
            raise SettingError("this model cannot tell commands apart; train it again")
        parse = partial(self._parse, commands=False, reference_time=reference_time)
        splitter = self.parts.lexicon.splitter
        finder = CommandFinder(self.parts.boundaries, splitter, parse, self.was_trained_on)
        return finder.find(texts, words)

    def _sum_families(self, predictions: list[Prediction], words: Sequence[Words]) -> None:
        rows = [row for row, p in enumerate(predictions) if p.intent in self._families]
        if not rows:
            return
        texts = [predictions[row].text for row in rows]
        chances = inspection.mean_output(self.engine, "intents", texts, [words[r] for r in rows])
        for row, its_chances in zip(rows, chances, strict=True):
            family = self._families[predictions[row].ranking[0].intent]
            predictions[row].confidence = min(round(float(its_chances[family].sum()), 4), 1.0)

    def _resolve(self, predictions: list[Prediction], reference: datetime) -> None:
        from zici.text.resolve import resolve

        zoned = reference.astimezone if reference.tzinfo else lambda z: reference.replace(tzinfo=z)
        reference, folding = zoned(self._zone), self.parts.lexicon.splitter.script.folding
        for prediction in predictions:
            for slot in prediction.slots:
                if slot_type := self.manifest.slot_types.get(slot.name):
                    slot.resolved = resolve(slot_type, slot.value.translate(folding), reference)

    def _change_values(
        self, slot: str, values: Iterable[str], complete: bool | None, keep: bool
    ) -> None:
        if slot not in self.slots:
            known = ", ".join(self.slots) or "none"
            raise SettingError(f"the model has no slot {slot!r}; its slots: {known}")
        if not self.parts.featurizer.reads_values:
            raise SettingError(f"{self.manifest.arch} does not read value lists; fast does")
        if isinstance(values, str):
            raise InputError("values must be a list of strings, not one string")
        lexicon = self.parts.lexicon.with_values(slot, values, complete, keep)
        engine = self.engine
        featurizer = engine.featurizer.with_lexicon(lexicon)
        self.engine = Engine(featurizer, engine.session, engine.labels, engine.decoding)
        self.parts = replace(self.parts, lexicon=lexicon)


def load(path: StrPath, *, threads: int = 1, device: str = "cpu") -> Model:
    """One thread is fastest for all but `bert`, which can also run on a `cuda` device."""
    try:
        model = Model(read_parts(path), threads, device)
        model.parse("一", words=["一"])  # Parts that do not fit each other fail here, not later.
    except ZiciError:
        raise
    except Exception as error:  # ONNX Runtime's errors share no narrower base.
        cause = " ".join(str(error).split())
        raise ModelError(f"{path}: the model is damaged: {cause}") from error
    return model


def _chunks(
    texts: Iterable[str], words: Iterable[Words] | None
) -> Iterator[tuple[list[str], list[Words]]]:
    if isinstance(texts, str):
        raise InputError("expected several texts, not one string")
    remaining, their_words = iter(texts), repeat(None) if words is None else iter(words)
    while chunk := list(islice(remaining, _CHUNK_SIZE)):
        chunk_words = list(islice(their_words, len(chunk)))
        if len(chunk_words) < len(chunk):
            raise InputError("words must have an entry for each text")
        yield chunk, chunk_words
