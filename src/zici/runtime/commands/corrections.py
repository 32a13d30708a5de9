"""A command that its speaker takes back, or corrects: 打开空调，不对，打开风扇."""

import re
from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from zici.data.prediction import PredictedSlot, Prediction
from zici.data.request import Request
from zici.runtime.commands.cues import PAUSE, Cue, find_cues
from zici.runtime.commands.drafts import Draft, Parse, drafted, moved_back
from zici.runtime.commands.replacement import Said, is_noun, replace_value
from zici.runtime.file.parts import Parts
from zici.values.lookup import is_known, slots_knowing

_MAX_CUES = 6  # Only the last ones count, which keeps the work linear in the length of the text.
_REACH = 100  # A cue is judged by this many characters before it, which are parsed many times.
_INSIDE_VALUE = r"(?<=\d)[.,](?=\d)|(?<=[a-z]) (?=[a-z])"
_VALUE = re.compile(
    rf"(?:(?P<change>[改换][成为到])|要)?(?P<value>(?:{_INSIDE_VALUE}|[^\W_]|[:%℃#+-]){{1,30}}?)"
    rf"(?:吧|啊|呀|才对|就[好行]了?|好了)?(?=(?!{_INSIDE_VALUE}){PAUSE}|然后|接着|顺便|$)"
)
_HAS_WORDS = re.compile(r"[^\W哦噢喔啊呃嗯哎唉诶欸]").search
_NEGATIVE = re.compile("[不别甭]").search


class Correction:
    """Of one text. It leaves out what was taken back, and parses what is left."""

    def __init__(self, request: Request, whole: Prediction, parts: Parts, parse: Parse) -> None:
        self._request, self._whole, self._parse = request, whole, parse
        self._parts, self._lexicon = parts, parts.lexicon
        self._plain = request.text.translate(self._lexicon.splitter.script.folding)
        self._parses: dict[tuple[int, ...], Prediction] = {}

    def result(self) -> Prediction:
        cues = [cue for cue in find_cues(self._plain)[-_MAX_CUES:] if not self._is_in_slot(cue)]
        if not cues or self._parts.was_trained_on(self._request.text):
            return self._whole
        if not (corrected := self._apply(cues, commands=False)):
            return self._whole
        result = replace(corrected[0], text=self._request.text, start=None, end=None)
        if self._whole.commands is not None:
            result.commands = self._apply(cues, commands=True) or self._whole.commands
        return result

    def _apply(self, cues: list[Cue], commands: bool) -> list[Prediction]:
        """The commands that are left, or none if no cue took anything back."""
        done: list[Draft] = []
        kept: Draft = []
        at, changed, reason = 0, False, None
        for cue, end in zip(cues, [*(c.start for c in cues[1:]), len(self._plain)], strict=True):
            kept += range(at, cue.start)
            at = cue.start
            *earlier, last = self._split(kept) if commands else [kept]
            if revision := self._revise(last, cue, end):
                done += earlier
                changed, (kept, at, reason) = True, revision
        if not changed:
            return []
        kept += range(at, len(self._plain))
        done += self._split(kept) if commands else [kept]
        results = [self._command(draft) for draft in done]
        if reason and self._parts.manifest.reject:
            results[-1].intent, results[-1].reason = None, reason
        return results

    def _revise(self, draft: Draft, cue: Cue, end: int) -> tuple[Draft, int, str | None] | None:
        """What replaces the draft, where the text goes on, and any reason to refuse it."""
        old, new = self._read(draft[-_REACH:]), self._read(list(range(cue.end, end)))
        if cue.denied and not (new.draft and self._text(cue.denied) in old.plain):
            return (draft, cue.end, None) if self._denies(old, cue.denied, new) else None
        if not _HAS_WORDS(old.plain):
            return None
        if not _HAS_WORDS(new.plain):
            is_withdrawn = end == len(self._plain) and self._withdraws(old, cue)
            return (draft, end, "negated") if is_withdrawn else None
        is_clear = cue.is_marked or cue.is_unmistakable or bool(cue.denied)
        if not cue.is_marked and not self._is_command(old):
            return None
        if value := _VALUE.match(self._plain, cue.end, end):
            alone = self._read(list(range(*value.span("value"))))
            is_announced = cue.announces_value or bool(value["change"])
            may_be_new = (
                not (self._is_command(alone) and alone.parse.slots)
                and not self._parts.was_trained_on(alone.plain)
                and (is_announced or is_noun(alone.plain))
            )
            said = replace_value(old, alone, may_be_new, self._lexicon, self._read)
            if said and (is_clear or said.parse.best_intent == self._whole.best_intent):
                return draft[:-_REACH] + said.draft, value.end(), None
        shares_slot = {s.name for s in old.parse.slots} & {s.name for s in new.parse.slots}
        if not is_clear and not (self._is_command(new) and shares_slot):
            return None
        # A value with no place in the old command says nothing of what to do with it.
        return new.draft, end, "unsure" if self._is_bare(new) else None

    def _withdraws(self, old: Said, cue: Cue) -> bool:
        """Not where the user's data makes the cue a command that says the same: 不用了，算了."""
        if not cue.can_end or not (cue.is_marked or self._is_command(old)):
            return False
        words = self._read(list(cue.words))
        is_trained = self._parts.was_trained_on(words.plain)
        if not self._is_command(old):
            agrees = self._is_sure(words) and words.parse.best_intent == self._whole.best_intent
            return not (agrees and (is_trained or _NEGATIVE(words.plain)))
        agrees = words.parse.best_intent == old.parse.best_intent
        return not (agrees and (is_trained or _NEGATIVE(old.plain)))

    def _denies(self, old: Said, denied: range, new: Said) -> bool:
        """Whether to leave out the 不是X of 不是X，是Y, where X was not said before."""
        has_value = any(s.start < denied.stop and denied.start < s.end for s in self._whole.slots)
        if not _HAS_WORDS(old.plain):
            was_command = self._is_command(self._read(list(denied)))
            return bool(new.draft) and (has_value or (was_command and self._is_command(new)))
        rest = self._read(old.draft + new.draft)
        return has_value and rest.parse.best_intent == self._whole.best_intent

    def _is_in_slot(self, cue: Cue) -> bool:
        """As in a title or a message. A tagger may also run a short value on over a cue."""
        first = cue.words.start
        slot = next((s for s in self._whole.slots if s.start <= first < s.end - 1), None)
        if slot is None:
            return False
        if is_known(self._lexicon, slot.name, slot.text) or slot.name in self._lexicon.free_text:
            return True
        return not cue.is_marked and not self._ends_value(slot, first)

    def _ends_value(self, slot: PredictedSlot, offset: int) -> bool:
        name, manifest = slot.name, self._parts.manifest
        if name in manifest.slot_types or name in self._lexicon.complete:
            return True
        if offset == slot.start:
            return any(other.end == offset and other.name == name for other in self._whole.slots)
        return is_known(self._lexicon, name, self._plain[slot.start : offset])

    def _is_sure(self, said: Said) -> bool:
        is_confident = said.parse.confidence >= self._parts.manifest.threshold
        return is_confident or self._parts.was_trained_on(said.plain)

    def _is_bare(self, said: Said) -> bool:
        """Whether it is nothing but values."""
        rest = said.plain
        for slot in reversed(said.parse.slots):
            rest = rest[: slot.start] + rest[slot.end :]
        is_all_slots = not _HAS_WORDS(re.sub("[的吧]", "", rest))
        is_value = not slots_knowing(self._lexicon, said.plain).isdisjoint(self._parts.slots)
        return (is_all_slots or is_value) and not self._parts.was_trained_on(said.plain)

    def _is_command(self, said: Said) -> bool:
        return self._is_sure(said) and not self._is_bare(said)

    def _text(self, offsets: Sequence[int]) -> str:
        return "".join(map(self._plain.__getitem__, offsets))

    def _read(self, draft: Draft) -> Said:
        if (key := tuple(draft)) not in self._parses:
            [self._parses[key]] = self._parse([drafted(self._request, draft)], False)
        return Said(draft, self._text(draft), self._parses[key])

    def _split(self, draft: Draft) -> list[Draft]:
        [parse] = self._parse([drafted(self._request, draft)], True)
        parts = [draft[command.start : command.end] for command in parse.commands or ()]
        is_in_order = all(max(first) < min(second) for first, second in pairwise(parts))
        return parts if parts and is_in_order else [draft]

    def _command(self, draft: Draft) -> Prediction:
        text = self._request.text
        start, end = min(draft), max(draft) + 1
        moved = moved_back(self._read(draft).parse, draft, text)
        return replace(moved, text=text[start:end], start=start, end=end)
