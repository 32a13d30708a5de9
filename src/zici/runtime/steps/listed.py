"""What the user listed: slots that the tagger cannot be trusted to find, and each slot's value."""

from collections.abc import Callable

from zici.data.prediction import PredictedSlot, Prediction
from zici.text.privacy import has_private
from zici.values.lexicon import Lexicon
from zici.values.lookup import is_known, listed_value, look_up, slots_matching

_PUNCTUATION = " \t\r\n\u3000\u200b\ufeff,.!?;~，。！？；、…～\"'“”‘’「」《》"
_SURE = 0.5


def set_listed_values(
    predictions: list[Prediction], lexicon: Lexicon, was_trained_on: Callable[[str], bool]
) -> None:
    for prediction in predictions:
        if lexicon.unmarked:
            _tag_matches(prediction, lexicon)
        _tag_bare_value(prediction, lexicon, was_trained_on)
        intent = prediction.best_intent
        for slot in prediction.slots:
            slot.value, slot.repaired = look_up(lexicon, slot.name, slot.text, intent)


def _slot(name: str, text: str, start: int, end: int, confidence: float = 1.0) -> PredictedSlot:
    return PredictedSlot(name, start, end, text[start:end], text[start:end], confidence)


def _tag_matches(prediction: Prediction, lexicon: Lexicon) -> None:
    """Slots do not nest, so a match and a tagged slot that overlap must settle it."""
    text = prediction.text
    if not (matches := lexicon.matcher.find(text)):
        return
    waiting, done = prediction.slots[::-1], []
    for name, start, end in matches:
        while waiting and waiting[-1].end <= start:
            done.append(waiting.pop())
        if waiting and _keeps(waiting[-1], start, end, lexicon):
            continue
        while waiting and waiting[-1].start < end:
            slot = waiting.pop()
            done += _known_part(slot, text, slot.start, start, lexicon)
            waiting += _known_part(slot, text, end, slot.end, lexicon)
        done.append(_slot(name, text, start, end))
    prediction.slots = done + waiting[::-1]


def _keeps(slot: PredictedSlot, start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether a match is only a part of a tagged value, as 红 is of the song 红豆."""
    if slot.start > start or slot.end < end:
        return False
    if is_known(lexicon, slot.name, slot.text):
        return True
    rest = slot.text[: start - slot.start] + slot.text[end - slot.start :]
    return bool(rest) and slot.confidence >= _SURE and not is_known(lexicon, slot.name, rest)


def _known_part(
    slot: PredictedSlot, text: str, start: int, end: int, lexicon: Lexicon
) -> list[PredictedSlot]:
    if start >= end or not is_known(lexicon, slot.name, text[start:end]):
        return []
    part = _slot(slot.name, text, start, end, slot.confidence)
    part.role, part.group = slot.role, slot.group
    return [part]


def _tag_bare_value(
    prediction: Prediction, lexicon: Lexicon, was_trained_on: Callable[[str], bool]
) -> None:
    """A text that is just a value, as the answer to a question is, gives the tagger no context."""
    text = prediction.text
    said, names = _bare_value(text, lexicon, prediction.best_intent)
    if not names or _is_command(prediction, lexicon):
        return
    if was_trained_on(text) and not has_private(text):
        return
    start = text.index(said)
    for slot in prediction.slots:
        if slot.text == said and (slot.name in names or is_known(lexicon, slot.name, said)):
            prediction.slots = [slot]
            return
    key, tagged = lexicon.splitter.key(said), {slot.name for slot in prediction.slots}
    name = max(names, key=lambda n: (lexicon.marked.get(n, {}).get(key, 0), n in tagged))
    prediction.slots = [_slot(name, text, start, start + len(said), round(1 / len(set(names)), 4))]


def _bare_value(text: str, lexicon: Lexicon, intent: str | None) -> tuple[str, list[str]]:
    """The text less the punctuation around it, and the slots that have that as a value."""
    bare = text.strip(_PUNCTUATION)
    for said in (bare,) if bare == text else (text.strip(), bare):  # A value may end so: Wham!
        key = lexicon.splitter.key(said)
        for known in lexicon.listed_keys:
            if key in known and (names := _slots_listing(lexicon, key, intent)):
                return said, names
    names = slots_matching(lexicon, bare) if lexicon.patterns and key else []
    # A pattern for names, such as two to four Han characters, matches short commands too.
    if names and any(len(w) > 1 and not w.isascii() and w in key for w in lexicon.wording):
        return bare, []
    return bare, names


def _slots_listing(lexicon: Lexicon, key: str, intent: str | None) -> list[str]:
    """Those that have it as a value, or else those that have it as a synonym."""
    if names := [name for name, known in lexicon.listed_values.items() if key in known]:
        return names
    return [
        name
        for name in sorted({*lexicon.forms, *lexicon.complete})
        if key in lexicon.forms.get(name, ()) or key in lexicon.marked.get(name, ())
        if listed_value(lexicon, name, key, key, intent)
    ]


def _is_command(prediction: Prediction, lexicon: Lexicon) -> bool:
    """Whether it is known values in known wording, though a long list may have it as a title."""
    rest = prediction.text
    for slot in reversed(prediction.slots):
        if not is_known(lexicon, slot.name, slot.text):
            return False
        rest = rest[: slot.start] + rest[slot.end :]
    wording = lexicon.splitter.key(rest.strip(_PUNCTUATION))
    return bool(prediction.intent and prediction.slots) and wording in lexicon.wording
