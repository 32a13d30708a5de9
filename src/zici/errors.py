"""The one family of errors that zici raises for things a user can put right."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from types import UnionType


class ZiciError(Exception):
    """A problem whose message is one line: where it is, what is wrong, and what to do."""


class DataError(ZiciError):
    """Labelled data, or a file of texts or values, cannot be used."""


class InputError(ZiciError):
    """A text or argument given to a model cannot be used."""


class ModelError(ZiciError):
    """A model file, or a pretrained encoder, cannot be loaded."""


class SettingError(ZiciError):
    """An architecture, setting or option is unknown or out of range."""


class OutputError(ZiciError):
    """A file cannot be written."""


class MissingExtraError(ZiciError, ImportError):
    """The job needs packages that the bare install leaves out."""


def expect(value: object, kinds: type | UnionType | tuple[type, ...], advice: str) -> None:
    """For a public call's argument. `advice` says what to pass."""
    if not isinstance(value, kinds):
        raise InputError(f"{advice}, not {type(value).__name__}")


def expect_many(value: object, advice: str) -> None:
    """Likewise for any iterable but those that would give characters, bytes or keys."""
    expect(value, () if isinstance(value, (str, bytes, dict)) else Iterable, advice)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: turn a missing package into the command that installs it."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{error.name} is not installed; add the {extra} extra, "
            f'in a checkout of zici: pip install ".[{extra}]"'
        ) from error
