"""What a model knows of characters: their plain forms and their sounds.

The tables travel in the model, so a result does not move with a later release's.
"""

from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.resources import files

from msgspec import Struct, json

TABLE_SIZE = 0x20000


class Script(Struct, dict=True):
    variants: str
    plain: str
    """The plain form of each of `variants`. One character for one, so offsets stay put."""
    homophones: list[str]
    """Groups of characters that sound alike, taking z/zh, n/l and in/ing as the same."""
    second_readings: dict[str, str]
    """For a character with two readings, such as 调, the sound of its other one."""

    @cached_property
    def folding(self) -> list[int]:
        """For `str.translate`: to half-width, lower-case and simplified forms."""
        return _table(self.variants, self.plain)

    @cached_property
    def sounds(self) -> list[int]:
        """For `str.translate`: each Han character to the first that sounds like it."""
        firsts = "".join(group[0] * len(group) for group in self.homophones)
        return _table("".join(self.homophones), firsts)

    def readings(self, text: str) -> Iterator[str]:
        """How a text may sound: as usual, then with one character read its other way."""
        usual = text.translate(self.sounds)
        yield usual
        for index, character in enumerate(text):
            if other := self.second_readings.get(character):
                yield usual[:index] + other + usual[index + 1 :]


@lru_cache(maxsize=4)
def _table(sources: str, targets: str) -> list[int]:
    # A list, as `str.translate` pays for an exception on each character that a dict lacks.
    table = list(range(TABLE_SIZE))
    for source, target in zip(map(ord, sources), map(ord, targets), strict=True):
        table[source] = target
    return table


@cache
def current_script() -> Script:
    """The one that ships, which scripts/backbone makes from OpenCC and pypinyin."""
    return json.decode(files("zici.text").joinpath("script.json").read_bytes(), type=Script)
