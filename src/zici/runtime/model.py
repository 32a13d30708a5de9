"""A trained model."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import chain, islice, repeat
from numbers import Integral, Real
from os import PathLike
from typing import Any, cast

import msgspec
import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from zici.data.prediction import Prediction
from zici.data.request import Context, Request, Words
from zici.data.utterance import MAX_TEXT_LENGTH
from zici.errors import InputError, SettingError, expect, expect_many
from zici.io.files import StrPath
from zici.runtime import damage, forking, inspection
from zici.runtime.commands.screening import may_have_cue, may_join_commands
from zici.runtime.context.arguments import Asked, Intents, context_of, contexts_of
from zici.runtime.context.narrowing import narrow
from zici.runtime.engine import Engine
from zici.runtime.file.manifest import Manifest
from zici.runtime.file.parts import (
    Parts,
    from_members,
    read_parts,
    to_members,
    write_parts,
)
from zici.runtime.inspection import Weight
from zici.runtime.session import OnnxSession
from zici.runtime.steps.label_sets import choose_labels, lengthen_rankings
from zici.runtime.steps.listed import set_listed_values
from zici.runtime.steps.qualifiers import QualifierCheck, refuse_unsupported
from zici.runtime.steps.rejection import accept, refuse
from zici.runtime.steps.retrieval import find_families, sum_families
from zici.runtime.steps.typed import resolve_typed_slots
from zici.values.lexicon import Lexicon

_CHUNK_SIZE = 2048
_TIME_ADVICE = "reference_time must be a datetime, such as datetime.fromisoformat(text)"


class Model:
    """Comes from `zici.train` or `zici.load`. Threads and forked processes may share one."""

    def __init__(self, parts: Parts, threads: int = 1, device: str = "cpu") -> None:
        self.parts = parts
        self.manifest: Manifest = parts.manifest
        self._threads, self._device = threads, device
        # One attribute, so that a parse never meets new values in one and old in the other.
        self._running: tuple[Engine, Lexicon] | None = self._new_engine(), parts.lexicon
        self._families = find_families(self.intents, self.manifest.retrieval_intents)
        forking.watch(self)

    def __reduce__(self) -> tuple[Any, ...]:
        """Lets `multiprocessing` send a model to a spawned process."""
        return from_file_members, (to_members(self.parts), self._threads, self._device)

    @property
    def engine(self) -> Engine:
        return (self._running or self._restart())[0]

    @property
    def intents(self) -> list[str]:
        return self.manifest.labels.intents

    @property
    def slots(self) -> list[str]:
        return self.parts.slots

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
        expect(threshold, Real, "the threshold must be a number from 0 to 1")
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
        asked: Asked = None,
        intents: Intents = None,
    ) -> Prediction:
        """`words` replaces the segmenter's. Dates count from `reference_time`, by default now.

        `asked` is the slot that was just asked for, and `intents` the only ones that can be meant.
        """
        if reference_time is not None:
            expect(reference_time, datetime, _TIME_ADVICE)
        if asked is not None or intents is not None:
            request = Request(text, words, context_of(self.parts, asked, intents))
            return self._parse_in_context((request,), commands, reference_time)[0]
        request = Request(text, words)
        [prediction] = self._parse_as_said((request,), commands, reference_time)
        if self.manifest.corrections and may_have_cue(text):
            prediction = self._correct(request, prediction, reference_time)
        if len(prediction.slots) > 1 or commands or may_join_commands(text):
            self._unmix(request, prediction, reference_time)
        return prediction

    def parse_many(
        self,
        texts: Iterable[str],
        *,
        words: Iterable[Words] | None = None,
        commands: bool = False,
        reference_time: datetime | None = None,
        asked: Asked | Iterable[Asked] = None,
        intents: Intents | Iterable[Intents] = None,
    ) -> Iterator[Prediction]:
        """Lazily and in order, a chunk at a time; `words` has an entry for each text.

        `asked` and `intents` each hold for all the texts, or have an entry for each.
        """
        expect(reference_time, datetime | None, _TIME_ADVICE)
        if asked is None and intents is None:
            parse, chunks = self._parse, _chunks(texts, words)
        else:
            contexts = contexts_of(self.parts, asked, intents)
            parse, chunks = self._parse_in_context, _chunks(texts, words, contexts)
        return (p for chunk in chunks for p in parse(chunk, commands, reference_time))

    def embed(
        self, texts: str | Iterable[str], *, words: Words | Iterable[Words] = None
    ) -> NDArray[np.float32]:
        """Unit-length vectors, (texts, width), or (width) for one string. A blank text's is 0."""
        if isinstance(texts, str):
            vector: NDArray[np.float32] = self.embed([texts], words=[cast(Words, words)])[0]
            return vector
        chunks = list(_chunks(texts, words)) or [[]]
        with damage.reported():
            vectors = np.concatenate(
                [inspection.mean_output(self.engine, "vector", chunk) for chunk in chunks]
            )
        vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
        return vectors

    def explain(self, text: str, *, words: Words = None) -> list[Weight]:
        """The words that weighed most in the best intent, heaviest first."""
        return self._explain([Request(text, words)])[0]

    def explain_many(
        self, texts: Iterable[str], *, words: Iterable[Words] | None = None
    ) -> Iterator[list[Weight]]:
        """Lazily and in order, as `parse_many` is."""
        return chain.from_iterable(map(self._explain, _chunks(texts, words)))

    def word_weights(self, text: str, *, words: Words = None) -> list[Weight]:
        """For each character, the weight that the word adapter gave to its word."""
        with damage.reported():
            return inspection.position_weights(self.engine, "gates", Request(text, words))

    def add_values(self, slot: str, values: Iterable[str], *, complete: bool | None = None) -> None:
        """More values for a slot, with no retraining. `complete` says that there are no others."""
        self._change_values(slot, values, complete, keep=True)

    def set_values(self, slot: str, values: Iterable[str], *, complete: bool | None = None) -> None:
        """Like `add_values`, but forgets the slot's other values, those from examples too."""
        self._change_values(slot, values, complete, keep=False)

    def save(self, path: StrPath) -> None:
        expect(path, str | PathLike, "save takes a path")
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
        """Whether it knows this as a training sentence of one intent, and so never rejects it."""
        return self.parts.was_trained_on(text)

    def _explain(self, requests: Sequence[Request]) -> list[list[Weight]]:
        with damage.reported():
            return inspection.word_importances(self.engine, requests)

    def _parse(
        self, requests: Sequence[Request], commands: bool, reference_time: datetime | None
    ) -> list[Prediction]:
        predictions = self._parse_as_said(requests, commands, reference_time)
        if self.manifest.corrections:
            for index, request in enumerate(requests):
                if may_have_cue(request.text):
                    predictions[index] = self._correct(request, predictions[index], reference_time)
        for request, prediction in zip(requests, predictions, strict=True):
            if len(prediction.slots) > 1 or commands or may_join_commands(request.text):
                self._unmix(request, prediction, reference_time)
        return predictions

    def _parse_in_context(
        self, requests: Sequence[Request], commands: bool, reference_time: datetime | None
    ) -> list[Prediction]:
        from zici.runtime.context.answers import with_answers

        time = reference_time or datetime.now(UTC)
        parse = partial(self._parse, commands=False, reference_time=time)
        return with_answers(
            self._parse(requests, commands, time), requests, self.parts, parse, time
        )

    def _correct(self, request: Request, whole: Prediction, time: datetime | None) -> Prediction:
        from zici.runtime.commands.corrections import Correction

        parse = partial(self._parse_as_said, reference_time=time or datetime.now(UTC))
        return self._scoped(Correction(request, whole, self.parts, parse).result())

    def _unmix(self, request: Request, whole: Prediction, time: datetime | None) -> None:
        for result in (whole, *whole.commands) if whole.commands else (whole,):
            if result.intent not in self.manifest.qualifiers or not self.manifest.reject:
                continue
            has_repeat = len({slot.name for slot in result.slots}) < len(result.slots)
            if has_repeat or may_join_commands(result.text):
                from zici.runtime.commands.mixing import unmix

                unmix(result, request, partial(self._parse_as_said, reference_time=time))

    def _scoped(self, whole: Prediction) -> Prediction:
        if whole.commands and self.manifest.qualifiers and self.manifest.reject:
            QualifierCheck(self.parts, self.engine).refuse_in_scope(whole)
        return whole

    def _parse_as_said(
        self, requests: Sequence[Request], commands: bool, reference_time: datetime | None
    ) -> list[Prediction]:
        if commands:
            return self._parse_commands(requests, reference_time or datetime.now(UTC))
        engine, lexicon = self._running or self._restart()
        manifest = self.manifest
        try:
            predictions = engine.predict(requests)
            if self._families:
                sum_families(predictions, requests, engine, self._families)
            if manifest.labels.several:
                lengthen_rankings(predictions, requests, engine, manifest.threshold)
            displaced = None
            if requests and requests[0].context:
                displaced = narrow(predictions, requests, engine, self._families)
        except Exception:
            with damage.reported():  # Not around the work, where it would cost every call.
                raise
        if manifest.labels.several:
            choose_labels(predictions, manifest.threshold, manifest.reject)
        elif manifest.reject:
            refuse(predictions, manifest.threshold, self.was_trained_on, displaced)
        elif engine.gives_reasons:
            accept(predictions)
        if lexicon.has_lists:
            set_listed_values(predictions, lexicon, self.was_trained_on)
        if manifest.slot_types or manifest.intent_slot_types:
            resolve_typed_slots(predictions, manifest, lexicon, reference_time)
        if manifest.qualifiers and manifest.reject:
            refuse_unsupported(predictions, requests, self.parts, engine)
        return predictions

    def _parse_commands(
        self, requests: Sequence[Request], reference_time: datetime
    ) -> list[Prediction]:
        from zici.runtime.commands.finder import CommandFinder

        if self.parts.boundaries is None:
            raise SettingError("this model cannot tell commands apart; train it again")
        parse = partial(self._parse_as_said, commands=False, reference_time=reference_time)
        boundaries, weights = self.parts.boundaries, self.manifest.command_weights
        finder = CommandFinder(boundaries, weights, self.parts.lexicon, parse, self.was_trained_on)
        if not (requests and requests[0].context):
            return list(map(self._scoped, finder.find(requests)))
        # Where a command ends does not depend on whether it can be meant.
        found = finder.find([replace(request, context=None) for request in requests])
        return list(map(self._scoped, map(finder.reparsed, found, requests)))

    def _change_values(
        self, slot: str, values: Iterable[str], complete: bool | None, keep: bool
    ) -> None:
        if slot not in self.slots:
            known = ", ".join(self.slots) or "none"
            raise SettingError(f"the model has no slot {slot!r}; its slots: {known}")
        expect_many(values, "values must be a list of strings")
        expect(complete, bool | None, "complete must be True or False")
        values = _checked_values(slot, values)
        with forking.CHANGING:
            engine, parts = self.engine, self.parts.with_values(slot, values, complete, keep)
            featurizer = parts.featurizer.with_lexicon(parts.lexicon)
            engine = Engine(featurizer, engine.session, engine.labels, engine.decoding)
            self._running, self.parts = (engine, parts.lexicon), parts

    def _new_engine(self) -> Engine:
        return Engine(
            self.parts.featurizer.with_lexicon(self.parts.lexicon),
            OnnxSession(self.parts.graph, self._threads, self._device),
            self.manifest.labels,
            self.manifest.decoding,
        )

    def _restart(self) -> tuple[Engine, Lexicon]:
        with forking.CHANGING:
            self._running = self._running or (self._new_engine(), self.parts.lexicon)
            return self._running

    def _forked(self, had_other_threads: bool) -> None:
        """A child lacks the session's threads, and any thread that held the session's lock."""
        if self._running and (had_other_threads or self._threads != 1):
            forking.abandon(self._running[0].session)
            self._running = None


def load(path: StrPath, *, threads: int = 1, device: str = "cpu") -> Model:
    """One thread is fastest for all but `bert`, which can also run on a `cuda` device."""
    expect(path, str | PathLike, "load takes the path of a saved model")
    expect(threads, Integral, "threads must be a whole number")
    expect(device, str, "device must be cpu, cuda or cuda:N")
    with damage.reported(f"{path}: the model is damaged", excused=()):
        parts = read_parts(path)
        damage.check_parts(parts)
        model = Model(parts, threads, device)
        damage.check_fit(model.engine)
        # Finishes the lazy imports, as a child forked during one would wait for it for ever.
        model.parse("一", words=["一"])
    return model


def from_file_members(members: dict[str, bytes], threads: int, device: str) -> Model:
    return Model(from_members(members), threads, device)


def _checked_values(slot: str, given: Iterable[str]) -> list[str]:
    values = list(given)
    try:
        "".join(values).encode()
    except (TypeError, UnicodeEncodeError) as error:
        raise InputError(f"the values of {slot!r} must be strings of whole characters") from error
    if (length := max(map(len, values), default=0)) > MAX_TEXT_LENGTH:
        raise InputError(
            f"a value of {slot!r} has {length:,} characters, and the limit is {MAX_TEXT_LENGTH:,}"
        )
    return values


def _chunks(
    texts: Iterable[str], words: Iterable[Words] | None, *contexts: Iterable[Context]
) -> Iterator[list[Request]]:
    """Checks its arguments at once, and reads them lazily."""
    expect_many(texts, "expected several texts, such as a list of strings")
    their_words = repeat(None) if words is None else words
    expect_many(their_words, "words must be a list with an entry for each text")
    requests = map(Request, texts, chain(their_words, iter(_too_few_words, None)), *contexts)
    return iter(lambda: list(islice(requests, _CHUNK_SIZE)), [])


def _too_few_words() -> Words:
    raise InputError("words must have an entry for each text")
