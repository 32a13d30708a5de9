"""Refusing a command whose time, condition, exception or amount the result would leave out."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request
from zici.data.utterance import QualifierKind
from zici.runtime.engine import Engine
from zici.runtime.file.manifest import OUTSIDE_SLOTS
from zici.runtime.file.parts import Parts
from zici.runtime.steps.qualifier_screening import may_have_qualifier
from zici.values.lookup import is_known

if TYPE_CHECKING:
    from zici.values.qualifiers import Qualifier

UNSUPPORTED = "unsupported"


def refuse_unsupported(
    predictions: list[Prediction], requests: Sequence[Request], parts: Parts, engine: Engine
) -> None:
    commands = parts.manifest.qualifiers
    for index, p in enumerate(predictions):
        if (
            p.intent in commands
            and may_have_qualifier(p.text)
            and QualifierCheck(parts, engine).leaves_one_out(p, requests[index])
            and not parts.was_trained_on(p.text)
        ):
            p.intent, p.reason = None, UNSUPPORTED


class QualifierCheck(NamedTuple):
    parts: Parts
    engine: Engine

    def leaves_one_out(self, prediction: Prediction, request: Request) -> bool:
        clauses = set()
        for q in self._find(request.text):
            if not self._is_heeded(q, prediction):
                # In a remark it does no harm, unless the tagger took it for a name.
                if q.clause is None or _slots_on(q, prediction):
                    return True
                clauses.add(q.clause)
        return bool(clauses) and any(
            alone.intent == prediction.intent and alone.confidence >= self.parts.manifest.threshold
            for alone in self.engine.predict([request.cut_out(*clause) for clause in clauses])
        )

    def refuse_in_scope(self, whole: Prediction) -> None:
        """A condition or a time also holds for the commands after it, and an exception for all."""
        commands = whole.commands or []
        if len(commands) < 2 or not may_have_qualifier(whole.text):
            return
        first: dict[QualifierKind, int] = {}
        for q in self._find(whole.text):
            index = max(bisect_right(commands, q.start, key=_start) - 1, 0)
            holder = commands[index]
            is_remark = holder.reason != UNSUPPORTED and q.end < (holder.end or 0)
            is_local = q.kind == "amount" or (q.kind == "time" and is_remark)
            if not (is_local or self._is_heeded(q, holder)):
                first.setdefault(q.kind, 0 if q.kind == "exception" else index)
        for kind, index in first.items():
            limited = [command for command in commands[index:] if self._needs(command, kind)]
            if limited and kind == "condition":  # 如果下雨 asks for no forecast.
                limited.append(commands[index])
            for command in limited:
                if command.intent:
                    command.intent, command.reason = None, UNSUPPORTED

    def _needs(self, command: Prediction, kind: QualifierKind) -> bool:
        """Whether it is a command that would go wrong without such a qualifier."""
        heeded = self.parts.manifest.qualifiers.get(command.best_intent or "")
        return heeded is not None and OUTSIDE_SLOTS not in heeded.get(kind, ())

    def _find(self, text: str) -> "list[Qualifier]":
        return _finder()(text.translate(self.parts.lexicon.splitter.script.folding))

    def _is_heeded(self, qualifier: "Qualifier", prediction: Prediction) -> bool:
        heeded = self.parts.manifest.qualifiers.get(prediction.intent or "", {})
        names = heeded.get(qualifier.kind, ())
        return OUTSIDE_SLOTS in names or any(
            slot.name in names or self._is_wording_of(slot, qualifier)
            for slot in _slots_on(qualifier, prediction)
        )

    def _is_wording_of(self, slot: PredictedSlot, qualifier: "Qualifier") -> bool:
        """Whether it is only part of a title or a message, as in 播放如果云知道."""
        lexicon = self.parts.lexicon
        if slot.start > qualifier.start or slot.end < qualifier.end or slot.value is None:
            return False
        if slot.name in lexicon.free_text or is_known(lexicon, slot.name, slot.text):
            return True
        is_longer = len(slot.text) > qualifier.end - qualifier.start + 1
        return bool(slot.start) and is_longer and slot.name not in self.parts.manifest.slot_types


@cache
def _finder() -> "Callable[[str], list[Qualifier]]":
    from zici.values.qualifiers import find_qualifiers  # Its patterns take a while to compile.

    return find_qualifiers


def _slots_on(qualifier: "Qualifier", prediction: Prediction) -> list[PredictedSlot]:
    slots = prediction.slots
    first = bisect_right(slots, qualifier.start, key=lambda slot: slot.end)
    return slots[first : bisect_left(slots, qualifier.end, key=lambda slot: slot.start)]


def _start(command: Prediction) -> int:
    return command.start or 0
