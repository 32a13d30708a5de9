"""A corrected value, put where the old one stood: 调到二十度，不对，二十五度."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import combinations_with_replacement
from typing import NamedTuple

import rjieba

from zici.data.prediction import PredictedSlot, Prediction
from zici.runtime.commands.drafts import Draft
from zici.values.lexicon import Lexicon
from zici.values.lookup import is_known, slots_knowing

_MAX_SLOTS = 6
_NOUNS = "n", "s", "j", "eng", "x"
_COUNT = "[0-9零〇一二两三四五六七八九十]+"
_TIME_FIELDS = [
    f"(?:{_COUNT}|[今明去后前])年",
    f"(?:{_COUNT}|[上下这本]+个?)月份?",
    "[上下这本]+个?(?=周|星期|礼拜)",
    f"{_COUNT}[号日]|(?:周|星期|礼拜)[一二三四五六日天末1-7]|(?P<whole>大?[今明后昨前][天日儿]?)",
    "[上中下]午|早[上晨]?|晚上?|傍晚|凌晨|清晨|夜里|半夜",
    f"{_COUNT}[点时:].*",
]
"""From the largest to the smallest."""
_TIME_FIELD = re.compile("|".join(f"(?P<f{i}>{field})" for i, field in enumerate(_TIME_FIELDS)))


class Said(NamedTuple):
    """A draft with its plain text and its parse."""

    draft: Draft
    plain: str
    parse: Prediction


class Place(NamedTuple):
    """Where in the old command a value might go."""

    start: int
    end: int
    replaced: list[PredictedSlot]
    before: int = 0
    """How much of the value only repeats the wording before the slots; likewise `after`."""
    after: int = 0


def replace_value(
    old: Said, new: Said, may_be_new: bool, lexicon: Lexicon, read: Callable[[Draft], Said]
) -> Said | None:
    """The old command with the new value, if that parses as the same slots."""
    best: tuple[tuple[float, ...], Said] | None = None
    for place in _places(old, new):
        said = read(old.draft[: place.start] + new.draft + old.draft[place.end :])
        value = range(place.start + place.before, place.start + len(new.draft) - place.after)
        filled = [s for s in said.parse.slots if s.start < value.stop and value.start < s.end]
        if not _fits(old, said, place, value, filled):
            continue
        known = all(s.resolved is not None or is_known(lexicon, s.name, s.text) for s in filled)
        if known or (may_be_new and place.replaced and _may_be_name(new, filled, lexicon)):
            score = known, bool(place.replaced), place.before + place.after, place.start
            if best is None or score > best[0]:
                best = score, said
    return best[1] if best else None


def is_noun(plain: str) -> bool:
    return all(part.startswith(_NOUNS) for _, part in rjieba.tag(plain))


def _may_be_name(new: Said, filled: list[PredictedSlot], lexicon: Lexicon) -> bool:
    """An unknown value may go into an open slot, unless it is known to be another slot's."""
    is_anothers = slots_knowing(lexicon, new.plain)
    return not is_anothers or any(slot.name in lexicon.free_text for slot in filled)


def _places(old: Said, new: Said) -> Iterator[Place]:
    slots, value = old.parse.slots[-_MAX_SLOTS:], new.plain
    sizes = range(len(value) - 1, -1, -1)
    for first, last in combinations_with_replacement(range(len(slots)), 2):
        start, end = slots[first].start, slots[last].end
        after = next(n for n in sizes if old.plain.startswith(value[len(value) - n :], end))
        # One character is a preposition, as in 从广州. More would be the command said again.
        before = int(len(value) - after > 1 and old.plain.endswith(value[0], 0, start))
        if first == last and (fields := _same_fields(old.plain[start:end], value)):
            start, end, before = start + fields.start, start + fields.stop, 0
            after *= end == slots[last].end
        yield Place(start - before, end + after, slots[first : last + 1], before, after)
    for slot in slots:
        yield Place(slot.start, slot.start, [])


def _same_fields(old: str, new: str) -> range | None:
    """The part of a time that another corrects: 八点 leaves the 明天 of 明天七点."""

    def fields(text: str) -> list[tuple[int, re.Match[str]]]:
        return [(int((m.lastgroup or "")[1:]), m) for m in _TIME_FIELD.finditer(text)]

    olds, news = fields(old), fields(new)
    if not olds or not news or news[0][1].start() or olds[0][1].start():
        return None
    largest = 0 if news[0][1]["whole"] else news[0][0]
    starts = [m.start() for size, m in olds if size >= largest or (m["whole"] and largest < 3)]
    ends = [m.start() for size, m in olds if size > news[-1][0]]
    return range(min(starts, default=len(old)), min(ends, default=len(old)))


def _fits(old: Said, said: Said, place: Place, value: range, filled: list[PredictedSlot]) -> bool:
    """Whether the value is all slots, of the kinds that it replaced, and the others remain."""
    if not filled:
        return False
    covered = {offset for slot in filled for offset in range(slot.start, slot.end)}
    if filled[-1].resolved is not None:
        covered.add(filled[-1].end)  # A measure word.
    if any(offset not in covered and said.plain[offset] != "的" for offset in value):
        return False
    replaced, names = ({slot.name for slot in slots} for slots in (place.replaced, filled))
    was, now = (Counter(slot.name for slot in its.parse.slots) for its in (old, said))
    added = names - replaced
    return replaced <= names and added.isdisjoint(was) and now == was + Counter(added)
