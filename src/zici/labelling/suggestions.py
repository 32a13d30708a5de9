"""The texts of a log that are most worth labelling, and the new intents that it may hold."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import islice

from msgspec import Struct

from zici.data.prediction import Prediction
from zici.data.utterance import OUT_OF_SCOPE, Slot
from zici.errors import SettingError
from zici.labelling import picking
from zici.labelling.grouping import Group, find_groups
from zici.labelling.logs import Logged, distinct, lot
from zici.runtime.model import Model

_CHUNK_TEXTS = 1024
_MAX_GROUPED = 2000
_FREQUENT = 3
_CHOICES = 5
_LEAST_GUESS = 0.1


class Suggestion(Struct):
    text: str
    guess: str | None
    guess_slots: list[Slot]
    probability: float | None
    """Of the guess, if that is one of the model's intents."""
    choices: list[str]
    """The likeliest intents."""
    count: int
    why: list[str]
    group: int | None = None
    keywords: list[str] = []


def check_model(model: Model) -> None:
    if model.manifest.labels.several:
        raise SettingError("this model gives several labels a text, and a suggestion has one")
    if model.manifest.segmenter == "given":
        raise SettingError("this model takes its words from the data, and a log has none")


class Candidates:
    """What a model makes of the logged texts that are neither `known` nor in its training."""

    def __init__(
        self,
        model: Model,
        counts: Mapping[str, int],
        known: Iterable[str] = (),
        show_progress: Callable[[Sequence[int]], Iterable[int]] = iter,
    ) -> None:
        check_model(model)
        self._model = model
        trained = [text for text in counts if model.parts.has_seen(text)]
        self.logged = distinct(counts, model.parts.lexicon.splitter, [*known, *trained])
        self._sureness: list[float] = []
        self.refused: list[Logged] = []
        for start in show_progress(range(0, len(self.logged), _CHUNK_TEXTS)):
            chunk = self.logged[start : start + _CHUNK_TEXTS]
            for one, (prediction, intent, slots) in zip(chunk, _judged(model, chunk), strict=True):
                self._sureness.append(intent * slots)
                if _may_be_new(model, prediction):
                    self.refused.append(one)

    @cached_property
    def groups(self) -> list[Group]:
        """Of the refused texts: the commonest, and a sample of the rest."""
        chosen = sorted(self.refused, key=lambda one: (-one.times, lot(one.text)))[:_MAX_GROUPED]
        return find_groups(chosen)

    def best(self, n: int) -> list[Suggestion]:
        picks = picking.best_first(self._model, self.logged, self._sureness)
        suggestions = describe(self._model, list(islice(picks, min(n, len(self.logged)))))
        group_of = {one.text: group for group in self.groups for one in group.members}
        for suggestion in suggestions:
            if group := group_of.get(suggestion.text):
                suggestion.group, suggestion.keywords = group.number, group.keywords
        return suggestions


def describe(model: Model, picks: Sequence[Logged]) -> list[Suggestion]:
    suggestions = []
    for (text, times), (p, intent, slots) in zip(picks, _judged(model, picks), strict=True):
        is_refused = bool(p.ranking) and p.intent is None
        reasons = {
            "refused": is_refused,
            "unsure_intent": intent < picking.SURE and not is_refused,
            "unsure_slots": slots < picking.SURE,
            "frequent": times >= _FREQUENT,
        }
        why = [reason for reason, holds in reasons.items() if holds] or ["varied"]
        may_be_meant = p.reason is None or (p.reason == "unsure" and p.confidence >= _LEAST_GUESS)
        guess = p.best_intent if may_be_meant else OUT_OF_SCOPE
        spans = [Slot(s.name, s.start, s.end, None, s.role, s.group) for s in p.slots]
        choices = [rank.intent for rank in p.ranking[:_CHOICES]]
        spans = [] if guess == OUT_OF_SCOPE else spans
        probability = p.confidence if choices[:1] == [guess] else None
        suggestions.append(Suggestion(text, guess, spans, probability, choices, times, why))
    return suggestions


def _judged(model: Model, logged: Sequence[Logged]) -> Iterable[tuple[Prediction, float, float]]:
    """Each text's result, with how sure its intent is and how sure its slots are."""
    texts = [one.text for one in logged]
    for p, slots in zip(model.parse_many(texts), picking.slot_sureness(model, texts), strict=True):
        yield p, picking.intent_sureness(p), slots


def _may_be_new(model: Model, prediction: Prediction) -> bool:
    """Refused, or with rejection off under the threshold. A known command is no new intent."""
    is_low = prediction.intent is None or prediction.confidence < model.threshold
    is_known = prediction.reason in ("negated", "several_commands")
    return bool(prediction.ranking) and is_low and not is_known
