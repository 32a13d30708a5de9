"""Labelled data: what every reader produces and every trainer takes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Any, Literal, Self

from msgspec import Struct, structs

from zici.errors import DataError

MAX_TEXT_LENGTH = 10_000
OUT_OF_SCOPE = "out_of_scope"
"""The intent of examples that a model should refuse."""

SlotType = Literal["number", "ordinal", "percentage", "amount", "duration", "date", "time"]
SlotLabel = tuple[str, str | None, str | None]
"""What a tagger tells apart: a slot's name, role and group."""


class Slot(Struct, frozen=True, omit_defaults=True, gc=False):
    """A labelled span, in code points, end exclusive. `value` is set only if unlike the text."""

    name: str
    start: int
    end: int
    value: str | None = None
    role: str | None = None
    group: str | None = None
    resolved: Any = None
    """What a test row says that the slot resolves to."""

    def __hash__(self) -> int:
        return hash((self.name, self.start, self.end))  # `resolved` may be a dict.

    @property
    def label(self) -> SlotLabel:
        return self.name, self.role, self.group

    def moved(self, by: int) -> "Slot":
        return structs.replace(self, start=self.start + by, end=self.end + by)


@dataclass(frozen=True, slots=True)
class Utterance:
    """One labelled sentence. With no intent it trains the slots alone.

    `source` is where it was read, as `file:line`; every message about it starts with that.
    """

    text: str
    intent: str | None = None
    slots: tuple[Slot, ...] = ()
    words: tuple[str, ...] | None = None
    source: str = field(default="", compare=False)
    columns: Mapping[str, str] = field(default_factory=dict, compare=False)
    """The row's other columns, such as `kind`, by which scores can be split."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "slots", tuple(sorted(self.slots, key=lambda s: s.start)))
        if problem := text_problem(self.text, self.words) or self._label_problem():
            raise DataError(f"{self.place}: {problem}")

    @property
    def place(self) -> str:
        return self.source or repr(self.text[:30])

    def _label_problem(self) -> str | None:
        if not self.text.strip():
            return "the text is blank"
        if self.intent is not None and not self.intent.strip():
            return "the intent is blank"
        previous = None
        for slot in self.slots:
            if not slot.name.strip():
                return "a slot has no name"
            if slot.start < 0 or slot.end > len(self.text):
                return f"slot {_span(slot)} is outside the text of {len(self.text)} characters"
            if slot.start >= slot.end or self.text[slot.start : slot.end].isspace():
                return f"slot {_span(slot)} is empty"
            if previous and slot.start < previous.end:
                return f"slots {_span(previous)} and {_span(slot)} overlap"
            previous = slot
        return None


def _span(slot: Slot) -> str:
    return f"{slot.name!r} {slot.start}:{slot.end}"


def text_problem(text: str, words: Iterable[str] | None = None) -> str | None:
    """Why a text can be neither parsed nor learnt from, if there is a reason."""
    if not isinstance(text, str):
        return f"a text must be a string, not {type(text).__name__}"
    if len(text) > MAX_TEXT_LENGTH:
        return f"the text has {len(text):,} characters, and the limit is {MAX_TEXT_LENGTH:,}"
    try:
        text.encode()
    except UnicodeEncodeError as error:
        return f"the text has a lone surrogate at offset {error.start}"
    if words is None:
        return None
    if not _all_are(words, str):
        return "words must be a list of strings"
    if "".join("".join(words).split()) != "".join(text.split()):
        return "the words do not spell the text"
    return None


def _all_are(items: object, kind: type) -> bool:
    is_list = isinstance(items, Collection) and not isinstance(items, (str, dict))
    return is_list and all(map(isinstance, items, repeat(kind)))  # type: ignore[call-overload]


@dataclass
class Dataset:
    """Utterances, and what else a team knows about its slots and intents."""

    utterances: list[Utterance] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)
    """Slot name to its listed values."""
    patterns: dict[str, list[str]] = field(default_factory=dict)
    """Slot name to regular expressions that match its values."""
    synonyms: dict[str, list[str]] = field(default_factory=dict)
    """A value to the other ways of saying it."""
    slot_types: dict[str, SlotType] = field(default_factory=dict)
    complete: list[str] = field(default_factory=list)
    """Slots whose value list holds every possible value, so a misheard one can be repaired."""
    retrieval_intents: list[str] = field(default_factory=list)
    """Intents such as `faq`, whose examples are labelled `faq/fare`, `faq/hours`, ..."""
    responses: dict[str, list[dict[str, Any]]] = field(default_factory=dict)
    """A label such as `faq/fare` to its responses, each like `{"text": "十四元"}`."""
    assistant: bool = False
    """Whether it came in an assistant's file format, such as Rasa's."""
    slot_synonyms: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """Slot name to synonyms that hold in that slot alone."""
    intent_synonyms: dict[str, dict[str, dict[str, list[str]]]] = field(default_factory=dict)
    """Intent to `slot_synonyms` that hold under that intent alone."""
    intent_slot_types: dict[str, dict[str, SlotType]] = field(default_factory=dict)
    """Intent to the types of slots whose type differs between intents."""
    list_sources: dict[tuple[str, str], str] = field(default_factory=dict, compare=False)
    """Where a list was read: a field and a key, such as `("values", "city")`, to `file:line`."""
    notes: list[str] = field(default_factory=list, compare=False)
    """What the reader could not carry over, a line each, for the user to see."""

    def __len__(self) -> int:
        return len(self.utterances)

    def __iter__(self) -> Iterator[Utterance]:
        return iter(self.utterances)

    @property
    def intents(self) -> list[str]:
        return sorted({u.intent for u in self if u.intent is not None})

    @property
    def is_for_assistant(self) -> bool:
        """Rather than for a plain classifier, whose every text has one of its classes."""
        return self.assistant or bool(self.slot_labels) or OUT_OF_SCOPE in self.intents

    @property
    def slot_labels(self) -> list[SlotLabel]:
        labels = {slot.label for u in self for slot in u.slots}
        return sorted(labels, key=lambda label: [part or "" for part in label])

    def with_utterances(self, utterances: Iterable[Utterance]) -> Self:
        """Other utterances with the same value lists, patterns and so on."""
        return replace(self, utterances=list(utterances))
