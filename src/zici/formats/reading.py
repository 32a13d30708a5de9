"""What every reader is given: the user's options, and the Dataset being filled."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from zici.data.utterance import OUT_OF_SCOPE, Dataset, Slot, Utterance, text_problem
from zici.errors import DataError
from zici.formats import headers
from zici.formats.notes import Notes
from zici.formats.several_labels import Blank, LabelShape
from zici.formats.typed_slots import Chunk, TypedSlots

if TYPE_CHECKING:
    from zici.templates.library import Library

PARTITIONS = {
    word: partition
    for partition, words in {
        "train": "train training trainset 训练 训练集",
        "dev": "dev devset val valid validate validation 验证 验证集 开发集",
        "test": "test tests testing testset eval 测试 测试集",
    }.items()
    for word in words.split()
}
_NO_COLUMNS: Mapping[str, str] = {}


def check_text(place: str, text: str) -> str:
    """Comes before work that takes a text's length for each of its spans."""
    if problem := text_problem(text):
        raise DataError(f"{place}: {problem}")
    return text


class Reading:
    def __init__(
        self,
        format: str | None,
        text_column: str | None,
        label_column: str | None,
        partition: str,
        label_separator: str | None = None,
    ) -> None:
        self.format = format
        self.text_column = text_column
        self.label_column = label_column
        self.partition = partition
        self.data = Dataset()
        self.list_sources = self.data.list_sources
        self._notes = Notes()
        self.note = self._notes.add
        self._shape = LabelShape(label_separator, self._notes)
        self.typed = TypedSlots()
        self.templates: Library | None = None
        self.rasa_regexes: set[str] = set()
        self.paired: set[Path] = set()
        """Files that were read with the other of their pair."""

    def add(
        self,
        place: str,
        text: str,
        intent: str | None,
        slots: Iterable[Slot] = (),
        words: tuple[str, ...] | None = None,
        columns: Mapping[str, str] | None = None,
        labels: Iterable[str] | None = None,
    ) -> None:
        intent = intent and intent.strip()
        names = None if labels is None else tuple(map(str.strip, labels))
        self.data.utterances.append(
            Utterance(text, intent, tuple(slots), words, place, columns or _NO_COLUMNS, names)
        )

    def add_blank(
        self, place: str, text: str, note: str, columns: Mapping[str, str] = _NO_COLUMNS
    ) -> None:
        """A row with no label, which is left out with a `note` unless other rows have several."""
        self._shape.add_blank(len(self.data), Blank(place, text, columns, note))

    def add_annotated(
        self,
        place: str,
        text: str,
        labels: Sequence[str],
        slots: Iterable[Slot],
        columns: Mapping[str, str] | None = None,
    ) -> None:
        """An example from a format that allows several labels, and spans inside spans."""
        kept: list[Slot] = []
        for slot in sorted(dict.fromkeys(slots), key=lambda s: (s.start, -s.end)):
            if kept and slot.start < kept[-1].end:
                self.note(place, "left out a span that overlaps another")
            else:
                kept.append(slot)
        if len(set(labels)) > 1:
            self.add(place, text, None, kept, None, columns, labels)
        else:
            self.add(place, text, labels[0] if labels else None, kept, None, columns)

    def note_unmarked_suggestion(self) -> None:
        """For a row of `zici suggest` that was just added, in which the model guessed slots."""
        row = self.data.utterances[-1]
        if not row.slots and row.intent != OUT_OF_SCOPE:
            advice = "if the guess is right, copy guess_slots"
            self.note(row.source, f"read a suggestion with no slots marked; {advice}")

    def add_chunks(self, place: str, agent: str, intent: str, chunks: Sequence[Chunk]) -> None:
        """An example whose slots take their lists from one of the agent's types."""
        if any(chunk.text.strip() for chunk in chunks):
            self.data.utterances.append(self.typed.example(place, agent, intent, chunks))
        else:
            self.note(place, "left out a blank example")

    def extend(self, place: str, field: str, key: str, items: Iterable[str]) -> None:
        """Add to one entry of the Dataset's `values`, `patterns` or `synonyms`."""
        if not (key := key.strip()):
            raise DataError(f"{place}: a list of {field} has no name")
        if items := [item for item in items if item.strip()]:
            getattr(self.data, field).setdefault(key, []).extend(items)
            self.list_sources.setdefault((field, key), place)

    def wants(self, place: str, partition: str) -> bool:
        """Whether a row that says which partition it is in should be read."""
        if (found := PARTITIONS.get(headers.plain(partition))) is None:
            raise DataError(f"{place}: the partition is {partition!r}, not train, dev or test")
        if found != self.partition:
            self.note(place, f"left out a {found} row, to read the {self.partition} partition")
        return found == self.partition

    def finish(self) -> Dataset:
        data = self.data
        self._shape.settle(data)
        self.typed.add_lists(data, self._notes)
        if self.templates:
            from zici.templates.sampling import add_sample

            add_sample(self.templates, data, self.partition, self.note)
        if features := self.rasa_regexes & data.patterns.keys():
            slots = {name for name, _, _ in data.slot_labels}
            for name in sorted(features.intersection(data.intents) - slots):
                del data.patterns[name]
                place = self.list_sources.pop(("patterns", name))
                self.note(place, "left out a regex that is named after an intent, and no entity")
        by_slot = [data.slot_synonyms, *data.intent_synonyms.values()]
        synonyms = [of_slot for slots in by_slot for of_slot in slots.values()]
        for lists in data.values, data.patterns, data.synonyms, *synonyms:
            lists.update({key: list(dict.fromkeys(items)) for key, items in lists.items()})
        data.complete = list(dict.fromkeys(data.complete))
        data.retrieval_intents = list(dict.fromkeys(data.retrieval_intents))
        data.notes = self._notes.lines()
        return data
