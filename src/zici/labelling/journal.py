"""The file of a person's decisions: JSON Lines that training reads."""

import os
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock
from msgspec import Struct

from zici.data.utterance import OUT_OF_SCOPE, Slot, Utterance
from zici.errors import DataError, InputError, OutputError
from zici.io.files import read_text, replacing

_LOCK_SECONDS = 10


class Decision(Struct, frozen=True):
    """With no intent, a skip."""

    intent: str | None = None
    slots: tuple[Slot, ...] = ()


class Entry(Struct):
    line: str
    """As it stands in the file, so that whatever else it holds is kept."""
    text: str
    decision: Decision
    is_spot_check: bool

    @property
    def example(self) -> Utterance:
        return Utterance(self.text, self.decision.intent, self.decision.slots)


class _Row(Struct):
    text: str
    intent: str | None
    slots: tuple[Slot, ...] | None = None
    spot_check: bool = False


class Journal:
    """Each change replaces the whole file under a lock, so that neither a crash nor another
    process can leave half a line or undo a decision."""

    def __init__(self, path: Path) -> None:
        self.path = path
        real = path.resolve()
        self._lock = FileLock(real.with_name(f".{real.name}.lock"), _LOCK_SECONDS)
        self._stamp: object = None
        self._entries: list[Entry] = []

    def entries(self) -> list[Entry]:
        """As the file stands now."""
        if (stamp := self._current_stamp()) != self._stamp:
            lines = read_text(self.path).split("\n") if stamp else []
            numbered = ((n, line) for n, line in enumerate(lines, 1) if line.strip())
            self._entries = [_entry(line, f"{self.path}:{n}") for n, line in numbered]
            self._stamp = stamp
        return self._entries

    def swap(
        self, text: str, old: Decision | None, new: Decision | None, is_spot_check: bool = False
    ) -> Decision | None:
        """Puts `new` in the place of `old`, and gives what then stands.

        A label other than `old` stays, since whoever asks has not seen it. None is no decision.
        """
        added = [_entry(_line(text, new, is_spot_check), "the decision")] if new else []
        try:
            with self._lock:
                self._stamp = object()  # Two quick changes can have one time and size.
                entries = self.entries()
                now = next((e.decision for e in reversed(entries) if e.text == text), None)
                if now and now.intent and now != old:
                    return now
                kept = [entry for entry in entries if entry.text != text] + added
                with replacing(self.path) as file:
                    file.write("".join(f"{entry.line}\n" for entry in kept).encode())
                self._entries, self._stamp = kept, self._current_stamp()
        except OSError as error:
            raise OutputError(f"{self.path}: cannot write: {error.strerror or error}") from error
        return new

    def _current_stamp(self) -> tuple[int, ...] | None:
        found: os.stat_result | None = self.path.stat() if self.path.exists() else None
        return found and (found.st_ino, found.st_mtime_ns, found.st_size)


def _line(text: str, decision: Decision, is_spot_check: bool) -> str:
    if decision.slots and decision.intent in (None, OUT_OF_SCOPE):
        raise InputError(f"neither a skip nor {OUT_OF_SCOPE} has slots")
    row: dict[str, Any] = {"text": text, "intent": decision.intent, "slots": decision.slots}
    if decision.intent is None:
        row |= {"guess": None, "skipped": True}  # Training leaves out a suggestion with no label.
    if is_spot_check:
        row["spot_check"] = True
    return msgspec.json.encode(row).decode()


def _entry(line: str, place: str) -> Entry:
    try:
        row = msgspec.json.decode(line, type=_Row)
    except (msgspec.DecodeError, RecursionError) as error:
        raise DataError(f"{place}: not a row with a text and an intent: {error}") from error
    slots = Utterance(row.text, row.intent, row.slots or (), source=place).slots
    return Entry(line, row.text, Decision(row.intent, slots), row.spot_check)
