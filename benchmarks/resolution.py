"""Resolved dates and times against jionlp, on massive-zh's gold `date` and `time` slots.

python -m benchmarks.resolution DATA_FOLDER [--split train]
"""

import argparse
import logging
import sys
from collections import Counter
from contextlib import redirect_stdout
from datetime import datetime
from pathlib import Path

from benchmarks.kept_tables import keep_table
from benchmarks.store import Store
from benchmarks.tables import percent, print_table
from zici.formats import read
from zici.values.resolve import resolve

with redirect_stdout(sys.stderr):  # it prints a banner
    import jionlp

# What a text means depends on when it is said: every weekday, dawn to night, across a year.
REFERENCES = [
    datetime(2026, 1, 5, 6, 40),
    datetime(2026, 3, 10, 9, 10),
    datetime(2026, 4, 15, 11, 40),
    datetime(2026, 6, 18, 14, 10),
    datetime(2026, 8, 21, 16, 40),
    datetime(2026, 10, 24, 19, 10),
    datetime(2026, 12, 27, 21, 40),
]
CURRENT, FUTURE, DIFFERENT, UNRESOLVED = OUTCOMES = (
    "Same as its default",
    "Same as its future reading",
    "Different",
    "Unresolved",
)


def jionlp_ends(text: str, now: datetime, future: bool) -> list[str] | None:
    """Where the time starts and ends, if jionlp reads the whole text as accurate and bounded."""
    try:
        result = jionlp.parse_time(text, time_base=now, strict=True, ret_future=future)
    except Exception:  # it refuses a text with errors of many types
        return None
    if result["type"] not in ("time_point", "time_span") or result["definition"] != "accurate":
        return None
    return None if any("inf" in end for end in result["time"]) else result["time"]


def agrees(slot_type: str, ours: str, theirs: list[str] | None) -> bool:
    """Dates must start and end on the same days. Times must start on the same second.

    jionlp gives 三点 as 03:00:00 to 03:59:59, so only a range's end is compared, to the hour.
    """
    if theirs is None:
        return False
    ends = ours.replace("T", " ").split("/")
    if slot_type == "date":
        return [ends[0], ends[-1]] == [end[:10] for end in theirs]
    return ends[0][:19] == theirs[0] and (len(ends) == 1 or ends[1][:13] == theirs[1][:13])


def compare(slot_type: str, text: str, now: datetime) -> tuple[str, str] | None:
    """The outcome and both answers, or None if jionlp finds no definite time in the text."""
    if not (theirs := jionlp_ends(text, now, future=False)):
        return None
    ours = resolve(slot_type, text, now)
    if ours is None:
        outcome = UNRESOLVED
    elif agrees(slot_type, ours, theirs):
        outcome = CURRENT
    else:
        is_future = agrees(slot_type, ours, jionlp_ends(text, now, future=True))
        outcome = FUTURE if is_future else DIFFERENT
    return outcome, f"{now:%a %m-%d %H:%M} | {ours} | {' to '.join(theirs)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--split", choices=("train", "dev"), default="dev")
    arguments = parser.parse_args()
    logging.disable()  # jionlp logs a traceback for some texts that it refuses
    slots = Counter(
        (slot.name, utterance.text[slot.start : slot.end])
        for utterance in read(arguments.folder / "massive-zh" / f"{arguments.split}.jsonl")
        for slot in utterance.slots
        if slot.name in ("date", "time")
    )

    tallies = {name: Counter() for name in ("date", "time", "both")}
    misses, unchecked = [], []
    for (slot_type, text), count in slots.most_common():
        results = [result for now in REFERENCES if (result := compare(slot_type, text, now))]
        for outcome, _ in results:
            tallies[slot_type][outcome] += count
            tallies["both"][outcome] += count
        if missed := [answers for kind, answers in results if kind in (DIFFERENT, UNRESOLVED)]:
            misses.append((slot_type, text, count, len(missed), missed[0]))
        if not results:
            ours = resolve(slot_type, text, REFERENCES[0])
            unchecked.append((slot_type, text, count, ours))

    keep_table(
        Store("resolution") if arguments.split == "dev" else None,
        f"Of {slots.total()} slots, the definite ones at {len(REFERENCES)} reference times (%)",
        ("Slot", "Definite", "Agree", *OUTCOMES),
        (
            (
                name,
                round(tally.total() / len(REFERENCES)),
                percent([(tally[CURRENT] + tally[FUTURE]) / tally.total()]),
                *(percent([tally[outcome] / tally.total()]) for outcome in OUTCOMES),
            )
            for name, tally in tallies.items()
        ),
    )
    header = ("Slot", "Text", "Count", "References missed", "First at", "zici", "jionlp")
    print_table("Disagreements", header, misses)
    print_table("Not definite to jionlp", ("Slot", "Text", "Count", "zici"), unchecked)


if __name__ == "__main__":
    main()
