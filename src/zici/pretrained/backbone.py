"""The pretrained network's arrays. scripts/backbone rebuilds them; CREDITS.md says from what."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from msgspec import Struct, json
from numpy.typing import NDArray

ACTS = "request", "ask", "complain", "negative", "forbid", "state", "report"
"""The speech acts that it tells apart. `negative` is a request in negative words, such as 别放了;
`ask` wants information, and `state` asks whether something was done."""


class Sample(Struct, array_like=True, gc=False):
    text: str
    intent: int | None
    """The backbone's own. Talk has none."""
    act: str | None
    slots: list[tuple[int, int, int]]
    """Each one's type, of the backbone's own, then its start and end."""


class Samples(Struct):
    background: list[Sample]
    """Commands and talk of many domains."""
    wrappers: dict[str, list[tuple[str, str]]]
    """For some acts, words to put before and after a bare command."""
    values: dict[str, list[str]]
    """Of each kind that it tells apart, in its order."""


class Backbone:
    keys: NDArray[np.int64]
    """Of the units, sounds and words that it knows, sorted."""
    rows: NDArray[np.int64]
    """Each key's row of `table`. Rare names of one kind share a row."""
    table: NDArray[np.float32]
    """(rows, width). Row 0 is zeros."""

    def __init__(self) -> None:
        with files("zici.pretrained").joinpath("backbone.npz").open("rb") as file:
            self._arrays = arrays = dict(np.load(file, allow_pickle=False))
        self.keys, self.rows = arrays["keys"], arrays["rows"].astype(np.int64)
        self.table = arrays.pop("table") * arrays["scales"].astype(np.float32)
        self.samples = json.decode(arrays["samples"].data, type=Samples)

    @property
    def width(self) -> int:
        return int(self.table.shape[1])

    def weights(self, layer: str) -> dict[str, NDArray[Any]]:
        """By their names within the layer."""
        return {
            name.removeprefix(f"{layer}."): array.astype(np.float32)
            for name, array in self._arrays.items()
            if name.startswith(f"{layer}.")
        }


@cache
def load_backbone() -> Backbone:
    return Backbone()
