"""A tally of what a reader or writer could not carry over."""

from collections import Counter

from zici.io.files import one_line


class Notes:
    """One line for each kind of loss, with its first place and its count."""

    def __init__(self) -> None:
        self._first_place: dict[str, str] = {}
        self._counts: Counter[str] = Counter()

    def add(self, place: str, what: str) -> None:
        self._first_place.setdefault(what, place)
        self._counts[what] += 1

    def remove(self, what: str) -> None:
        del self._first_place[what], self._counts[what]

    def lines(self) -> list[str]:
        return [
            one_line(f"{self._first_place[what]}: {what}") + f" ({count:,} in all)" * (count > 1)
            for what, count in self._counts.items()
        ]
