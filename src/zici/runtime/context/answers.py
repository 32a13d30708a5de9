"""A reply to the question for one slot: a value, a new command, or neither."""

from collections.abc import Callable, Sequence
from datetime import datetime
from itertools import accumulate

import rjieba
from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request
from zici.data.utterance import SlotType
from zici.runtime.commands.finder import placed
from zici.runtime.context import replies
from zici.runtime.context.replies import Core
from zici.runtime.file.parts import Parts
from zici.values.lookup import is_known, look_up, slots_knowing
from zici.values.resolve import Resolved, local_time, resolve_plain
from zici.values.resolve.spans import find_expressions

ANSWER = "answer"
"""The `reason` of a result that has no intent because it only answers the question."""

_LONGEST_REPLY = 200
_LONGEST_NAME = 16  # In units.
_GUESSED = 0.5  # The confidence in a value that nothing but the question vouches for.
_BEYOND_DOUBT = 0.9
_NUMBERS: tuple[SlotType, ...] = "number", "amount", "percentage", "ordinal"
_NOUNS = "n", "s", "j", "f", "eng"

Parse = Callable[[Sequence[Request]], list[Prediction]]


def with_answers(
    results: list[Prediction],
    requests: Sequence[Request],
    parts: Parts,
    parse: Parse,
    time: datetime,
) -> list[Prediction]:
    """Of a text's `commands`, only the first can be the answer."""

    def settled(result: Prediction, request: Request, asked: str) -> Prediction:
        is_narrowed = request.context and request.context.classes
        heard = parse([replace(request, context=None)])[0] if is_narrowed else result
        return Reply(heard, asked, parts, parse, time).settle(result)

    for row, (result, request) in enumerate(zip(results, requests, strict=True)):
        if not (request.context and (asked := request.context.asked)):
            continue
        whole = results[row] = settled(result, request, asked)
        if not result.commands:
            continue
        first, *others = result.commands
        if (
            joint := replies.next_topic(request.text, 1, first.end or 0)
        ) and whole.reason != ANSWER:
            head, tail = request.cut_out(0, joint.start()), request.cut_out(joint.end(), first.end)
            answer, command = parse([head, tail])
            if (answer := settled(answer, head, asked)).reason == ANSWER and tail.text.strip():
                commands = [placed(answer, 0), placed(command, joint.end()), *others]
                results[row] = replace(result, commands=commands)
                continue
        if others and not (whole.reason == ANSWER and whole.slots[0].confidence > _GUESSED):
            piece = request.cut_out(0, first.end)
            first = placed(settled(parse([piece])[0], piece, asked), 0)
            results[row] = replace(result, commands=[first, *others])
        elif whole is not result:
            whole.commands = [replace(whole, commands=None, start=0, end=len(whole.text))]
    return results


class Reply:
    """`heard` is its parse with no context, which says whether it reads as a command."""

    def __init__(
        self, heard: Prediction, asked: str, parts: Parts, parse: Parse, time: datetime
    ) -> None:
        self._heard, self._asked, self._parts, self._parse = heard, asked, parts, parse
        self._lexicon, self._manifest = parts.lexicon, parts.manifest
        self._text, self._now = heard.text, local_time(time, parts.manifest.timezone)
        self._plain = heard.text.translate(self._lexicon.splitter.script.folding)
        self._is_sure = bool(heard.ranking) and heard.confidence >= self._manifest.threshold

    def settle(self, result: Prediction) -> Prediction:
        """`result` is what the caller would get had nothing been asked."""
        if len(self._text) > _LONGEST_REPLY:
            return result
        cores = replies.cores(self._plain)
        if replies.has_no_value(self._plain) and not self._is_short_value(cores):
            return replace(result, slots=[])
        if self._is_worded_as_command(cores):
            return result
        slots = self._known(cores) or self._expressions(cores) or self._unknown(cores)
        if slots := slots or self._among_remarks():
            if result.intent and self._is_meant(result, slots[0]):
                return replace(result, slots=slots)
            return replace(result, intent=None, reason=ANSWER, slots=slots)
        if result.reason == "unsure":  # The tagger's guess would pass for the answer.
            return replace(result, slots=[s for s in result.slots if s.name != self._asked])
        return result

    def _is_short_value(self, cores: list[Core]) -> bool:
        """Where the only values are 是 and 否, 是 is one. A song called 算了 is not."""
        if self._asked not in self._lexicon.complete:
            return False
        return any(is_known(self._lexicon, self._asked, self._text[a:b]) for a, b, _ in cores)

    def _is_worded_as_command(self, cores: list[Core]) -> bool:
        """As 去北京 may be, and a command that is then corrected is."""
        heard, wording = self._heard, self._lexicon.wording
        if not self._is_sure or not cores:
            return False
        if any(part.startswith("v") and word in wording for word, part in self._corrected()):
            return True
        spans = {(core.start, core.end) for core in cores if core.after_verb}
        tagged = [slot for slot in heard.slots if (slot.start, slot.end) in spans]
        if not tagged or heard.confidence < _BEYOND_DOUBT:
            return False
        verb = self._plain[tagged[0].start - 1]
        return any(word.endswith(verb) for word in wording)

    def _corrected(self) -> list[tuple[str, str]]:
        return rjieba.tag(replies.taken_back(self._plain).lstrip("就是"))

    def _among_remarks(self) -> list[PredictedSlot]:
        """明天吧，我有空, or 明天不行，后天吧."""
        if self._is_sure or replies.is_question(self._plain):
            return []
        clauses = (replies.cores(self._plain[a:b], a) for a, b in replies.clauses(self._plain))
        slots = [slot for cores in clauses for slot in self._own(cores)]
        is_kept = len(slots) == 1 and not replies.is_negative(self._plain, slots[0].end)
        return slots if is_kept else []

    def _own(self, cores: list[Core]) -> list[PredictedSlot]:
        for start, end, _ in cores:
            slot = self._slot(self._asked, start, end)
            is_sure = slot.resolved is not None or slot.repaired
            if is_sure or is_known(self._lexicon, slot.name, slot.text):
                return [slot]
        return []

    def _known(self, cores: list[Core]) -> list[PredictedSlot]:
        """A value of the slot that was asked for, or else one that can only be another's."""
        lexicon, asked = self._lexicon, self._asked
        is_closed = asked in lexicon.complete or self._types(asked)
        if own := self._own(cores):
            return own
        if asked in lexicon.free_text or self._is_command():
            return []
        for start, end, _ in cores:
            said = self._text[start:end]
            names = sorted(slots_knowing(lexicon, said).intersection(self._parts.slots))
            if not lexicon.kin.get(asked, set()).isdisjoint(names):
                return [self._slot(asked, start, end)]
            if len(names) == 1 and not self._types(names[0]) and is_closed:
                return [self._slot(names[0], start, end)]
        return []

    def _expressions(self, cores: list[Core]) -> list[PredictedSlot]:
        """Numbers and times that say more or less than was asked: 三个人, 三点左右, 明天八点."""
        if self._asked in self._lexicon.free_text:
            return []
        own = self._types(self._asked)
        kinds = [*own, "time", "date", *(["number"] if own else [])]
        for start, end, _ in cores:
            found = find_expressions(self._plain[start:end], kinds)  # type: ignore[arg-type]
            leading = [(start + b, kind) for a, b, kind in found if a == 0]
            for stop, kind in sorted(leading, key=lambda pair: pair[1] not in own):
                if kind in own and kind in _NUMBERS and replies.is_counter(self._plain, stop, end):
                    return [self._slot(self._asked, start, stop)]
                if kind == "date" and kind in own and (end, "time") in leading and stop < end:
                    rest = self._only_slot("time", start, end)
                    rest = [replace(s, start=stop, text=self._text[stop:end]) for s in rest]
                    return [self._slot(self._asked, start, stop), *rest]
                if stop == end and kind not in own and (other := self._only_slot(kind, start, end)):
                    return other
                if stop == end and own:
                    return [self._slot(self._asked, start, end)]
        return []

    def _only_slot(self, kind: SlotType, start: int, end: int) -> list[PredictedSlot]:
        names = [name for name in self._parts.slots if kind in self._types(name)]
        if len(names) != 1 or kind == "number":
            return []
        slot = self._slot(names[0], start, end)
        return [slot] if slot.resolved is not None else []

    def _unknown(self, cores: list[Core]) -> list[PredictedSlot]:
        """Anything else that could be a value, and is no command."""
        if self._types(self._asked) or self._is_command():
            return []
        is_free = self._asked in self._lexicon.free_text
        edges = {0, *accumulate(map(len, rjieba.cut(self._plain, False)))}
        whole = [c for c in cores if {c.start, c.end} <= edges and not (is_free and c.after_verb)]
        if not whole:
            return []
        start, end, _ = whole[-1]
        if not is_free and not self._may_be_name(whole[-1]):
            return []
        return [self._slot(self._asked, start, end, _GUESSED)]

    def _may_be_name(self, core: Core) -> bool:
        """Titles read as clauses, so a slot that has such values takes more of them."""
        said, lexicon = self._plain[core.start : core.end], self._lexicon
        if replies.is_question(self._plain) or len(lexicon.splitter.units(said)) > _LONGEST_NAME:
            return False
        if core.after_verb:  # 给王芳, but not 给王芳转账.
            is_phrase = any(part[0] in "vmq" for _, part in rjieba.tag(said)[1:])
            if is_phrase or replies.is_order(self._plain[core.start - 1 : core.end]):
                return False
        if not replies.is_clause(said):
            return True
        has_titles = any(map(replies.is_clause, lexicon.commonest_marked.get(self._asked, ())))
        return has_titles and not self._is_sure and not replies.is_negative(said[0])

    def _is_command(self) -> bool:
        """Being sure is not enough: a model is often sure of what a name alone is for."""
        heard, lexicon = self._heard, self._lexicon
        rest = self._plain
        for slot in heard.slots:
            if slot.resolved is not None or is_known(lexicon, slot.name, slot.text):
                rest = rest[: slot.start] + " " * len(slot.text) + rest[slot.end :]
        cores = replies.cores(rest)
        if not cores or replies.has_no_value(rest):
            return False
        if self._parts.was_trained_on(self._text):
            return True
        start, end, _ = cores[-1]
        words = [pair for pair in rjieba.tag(rest[start:end], True) if pair[0].strip()]
        wording = [word for word, _ in words if word in lexicon.wording]
        has_value = rest != self._plain
        if not self._is_sure:
            return has_value and any(w in wording and part.startswith("v") for w, part in words)
        if len(heard.slots) > 1 and (has_value or heard.slots[0].end < heard.slots[1].start):
            return True
        if all(part.startswith(_NOUNS) for _, part in words) and not rest.isascii():
            return len(wording) == len(words)
        if self._asked in lexicon.free_text:
            return has_value or 2 * len("".join(wording)) >= end - start
        return bool(wording) or has_value or not words[-1][1].startswith(_NOUNS)

    def _is_meant(self, result: Prediction, slot: PredictedSlot) -> bool:
        """Whether the project itself has this intent for such a reply: 去北京, or an `inform`."""
        is_trained = self._parts.was_trained_on
        if is_trained(self._text):
            return True
        before, after = self._text[: slot.start], self._text[slot.end :]
        values = self._lexicon.commonest_marked.get(slot.name, ())
        alike = [text for v in values for text in (v, before + v + after) if is_trained(text)]
        parses = self._parse([Request(text, (text,)) for text in alike])
        return any(parse.intent == result.intent for parse in parses)

    def _types(self, name: str) -> list[SlotType]:
        """A slot's type may differ between intents."""
        tables = self._manifest.slot_types, *self._manifest.intent_slot_types.values()
        return [table[name] for table in tables if name in table]

    def _slot(self, name: str, start: int, end: int, confidence: float = 1.0) -> PredictedSlot:
        said = self._text[start:end]
        value, repaired = look_up(self._lexicon, name, said, None)
        slot = PredictedSlot(name, start, end, said, value, confidence, repaired=repaired)
        slot.resolved = self._resolved(name, value or said)
        return slot

    def _resolved(self, name: str, said: str) -> Resolved | None:
        plain = said.translate(self._lexicon.splitter.script.folding)
        values = (resolve_plain(kind, plain, self._now) for kind in self._types(name))
        return next((value for value in values if value is not None), None)
