"""Labelled data: what every reader produces and every trainer takes."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from random import Random
from typing import Any, Literal, Protocol, Self

from msgspec import Struct, ValidationError, convert, structs

from zici.errors import DataError, InputError, expect, expect_many

MAX_TEXT_LENGTH = 10_000
OUT_OF_SCOPE = "out_of_scope"
"""The intent of examples that a model should refuse."""

SlotType = Literal["number", "ordinal", "percentage", "amount", "duration", "date", "time"]
QualifierKind = Literal["time", "condition", "exception", "amount"]
SlotLabel = tuple[str, str | None, str | None]
"""What a tagger tells apart: a slot's name, role and group."""

_OPTIONAL_TEXT = str | None
_LABELS_ADVICE = "an Utterance's labels must be a list of strings"
_SLOTS_ADVICE = "an Utterance's slots must be a list of Slot(name, start, end)"


class Slot(Struct, frozen=True, omit_defaults=True, gc=False):
    """A labelled span, in code points, end exclusive. With no `value`, it stands for its text."""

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


class Template(Protocol):
    text: str

    def draw(self, rng: Random) -> "Utterance | None":
        """Another of its sentences, if it finds one."""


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
    labels: tuple[str, ...] | None = None
    """In place of `intent`, every label that applies. Empty if none does."""
    template: Template | None = field(default=None, compare=False, repr=False)
    """What it was drawn from. Training draws another in its place each epoch."""

    def __post_init__(self) -> None:
        expect(self.text, str, "an Utterance's text must be a string")
        expect(self.intent, _OPTIONAL_TEXT, "an Utterance's intent must be a string or None")
        if self.slots != ():
            expect(self.slots, Iterable, _SLOTS_ADVICE)
            slots = sorted(map(_checked_slot, self.slots), key=lambda slot: slot.start)
            object.__setattr__(self, "slots", tuple(slots))
        if self.labels is not None:
            object.__setattr__(self, "labels", _checked_labels(self.labels))
        if problem := text_problem(self.text, self.words) or self._label_problem():
            raise DataError(f"{self.place}: {problem}")

    @property
    def place(self) -> str:
        return self.source or repr(self.text[:30])

    @property
    def label_names(self) -> tuple[str, ...]:
        """Its labels, or else its intent."""
        return self.labels or (() if self.intent is None else (self.intent,))

    @property
    def frame(self) -> str:
        """The text with each slot as `{name}`."""
        text = self.text
        for slot in reversed(self.slots):
            text = f"{text[: slot.start]}{{{slot.name}}}{text[slot.end :]}"
        return text

    def _label_problem(self) -> str | None:
        if not self.text.strip():
            return "the text is blank"
        if self.intent is not None and not self.intent.strip():
            return "the intent is blank"
        if self.labels is not None:
            if self.intent is not None:
                return "it has both an intent and labels"
            if not all(map(str.strip, self.labels)):
                return "a label is blank"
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


def _checked_labels(given: Iterable[str]) -> tuple[str, ...]:
    expect_many(given, _LABELS_ADVICE)
    labels = list(given)
    for label in labels:
        expect(label, str, _LABELS_ADVICE)
    return tuple(sorted(set(labels) - {OUT_OF_SCOPE}))


def _checked_slot(slot: Slot) -> Slot:
    expect(slot, Slot, _SLOTS_ADVICE)
    expect(slot.name, str, "a Slot's name must be a string")
    for offset in slot.start, slot.end:
        expect(offset, int, "a Slot's start and end must each be an int")
    for text in slot.value, slot.role, slot.group:
        expect(text, _OPTIONAL_TEXT, "a Slot's value, role and group must be strings or None")
    return slot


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
    is_list = isinstance(words, Collection) and not isinstance(words, str)
    if not is_list or not all(isinstance(word, str) for word in words):
        return "words must be a list of strings"
    if "".join("".join(words).split()) != "".join(text.split()):
        return "the words do not spell the text"
    return None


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

    def __post_init__(self) -> None:
        advice = "a Dataset takes a list of Utterance (zici.read takes files)"
        expect_many(self.utterances, advice)
        if not isinstance(self.utterances, list):
            self.utterances = list(self.utterances)
        for utterance in self.utterances:
            expect(utterance, Utterance, advice)
        for each in fields(self)[1:]:
            given = getattr(self, each.name)
            try:
                if each.compare and (plain := convert(given, each.type)) != given:
                    setattr(self, each.name, plain)
            except ValidationError as error:
                raise InputError(f"a Dataset's {each.name}: {error}") from error

    def __len__(self) -> int:
        return len(self.utterances)

    def __iter__(self) -> Iterator[Utterance]:
        return iter(self.utterances)

    @property
    def intents(self) -> list[str]:
        """Labels too."""
        return sorted({name for u in self for name in u.label_names})

    @property
    def has_several_labels(self) -> bool:
        """Whether a text may have any number of labels, rather than one intent."""
        return any(u.labels is not None for u in self)

    @property
    def is_for_assistant(self) -> bool:
        """Rather than for a plain classifier, whose every text has one of its classes."""
        signs = self.assistant or bool(self.slot_labels) or OUT_OF_SCOPE in self.intents
        return signs and not self.has_several_labels

    @property
    def rejects_by_default(self) -> bool:
        """Whether a model of it should leave some texts with no intent, or no label."""
        return self.is_for_assistant or any(u.labels == () for u in self)

    @property
    def slot_labels(self) -> list[SlotLabel]:
        labels = {slot.label for u in self for slot in u.slots}
        return sorted(labels, key=lambda label: [part or "" for part in label])

    def with_utterances(self, utterances: Iterable[Utterance]) -> Self:
        """Other utterances with the same value lists, patterns and so on."""
        return replace(self, utterances=list(utterances))
