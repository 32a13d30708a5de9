"""The one path from text to a network's inputs, shared by training and parsing."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from struct import pack
from typing import Any, ClassVar, Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from zici.data.request import Request

PADDING, UNKNOWN = 0, 1
ID_BYTES = 8

Spans = Sequence[tuple[int, int]]
Inputs = dict[str, NDArray[np.int64]]
Fill = Callable[[Any, Request], None]
"""Writes a text's inputs over the last one's, given what `begin` made of it."""


class Encoded(Struct, gc=False):
    """One text as ids."""

    length: int
    """How many positions (characters, units or words) the network gives scores for."""
    ids: tuple[bytes, ...]
    """For each of the featurizer's inputs, its rows of ids, packed."""

    def __len__(self) -> int:
        return self.length


class Featurizer(ABC):
    """Is built as `cls(state)`, where `state` is the `cls.State` that a model file keeps."""

    kind: ClassVar[str]
    State: ClassVar[type[Struct]]
    reads_values: ClassVar[bool] = False
    max_rows: int | None = None
    """A text whose first input has more rows than this is read in windows."""
    inputs: dict[str, tuple[int, ...]]
    """Each input's name, and its shape after the batch and row axes."""

    def __init__(self, state: Any) -> None:
        self.state = state

    @abstractmethod
    def encode(self, request: Request) -> Encoded: ...

    @abstractmethod
    def spans(self, request: Request) -> Spans:
        """Where each position lies in the text."""

    @abstractmethod
    def holds(self) -> dict[str, int]:
        """How many pieces of the training text the state keeps, by kind."""

    def with_lexicon(self, lexicon: Any) -> Self:
        """The same featurizer, taking its evidence from this Lexicon if it `reads_values`."""
        return self

    def begin(self, request: Request) -> Any:
        """As much of `encode` as gives the text's length, as `len`. Parsing batches by that."""
        return self.encode(request)

    def finish(self, begun: Sequence[Any], requests: Sequence[Request]) -> Inputs:
        """The inputs for texts of one length."""
        return self.stack(begun)

    def reusable_inputs(self, length: int) -> tuple[Inputs, Fill] | None:
        """Contiguous arrays for one text at a time, if its length fixes their shapes."""
        return None

    def stack(self, batch: Sequence[Encoded]) -> Inputs:
        """Arrays of shape (batch, rows, ...), with PADDING after each text's end."""
        return {
            name: padded([encoded.ids[index] for encoded in batch], shape)
            for index, (name, shape) in enumerate(self.inputs.items())
        }


def padded(rows: Sequence[bytes], shape: tuple[int, ...] = ()) -> NDArray[np.int64]:
    longest = max(map(len, rows))
    joined = b"".join([row.ljust(longest, b"\0") for row in rows])
    return np.frombuffer(joined, np.int64).reshape(len(rows), -1, *shape)


def packed(ids: Sequence[int]) -> bytes:
    return pack(f"{len(ids)}q", *ids)


def numbered(items: Iterable[str], first: int = UNKNOWN + 1) -> dict[str, int]:
    return {item: number for number, item in enumerate(items, first)}
