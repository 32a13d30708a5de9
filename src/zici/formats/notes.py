"""A tally of what a reader or writer could not carry over."""

from collections import Counter


class Notes:
    """One line for each kind of loss, with its first place and its count."""

    def __init__(self) -> None:
        self._first_place: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, place: str, what: str) -> None:
        self._first_place.setdefault(what, place)
        self._counts[what] += 1

    def lines(self) -> list[str]:
        return [
            f"{self._first_place[what]}: {what}" + (f" ({count:,} in all)" if count > 1 else "")
            for what, count in self._counts.items()
        ]
