"""The options of every command that uses a saved model."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from zici.errors import SettingError
from zici.io.files import read_values
from zici.runtime.adjustments import Adjustments, ValueList
from zici.runtime.model import Model, load

_PANEL = "Adjusting the model"

ModelPath = Annotated[Path, typer.Argument(metavar="MODEL", help="A saved model.")]
Values = Annotated[
    list[str] | None,
    typer.Option(
        "--values",
        metavar="SLOT=FILE",
        help="Add a slot's values, one a line. May be repeated.",
        rich_help_panel=_PANEL,
    ),
]
ReplaceValues = Annotated[
    bool,
    typer.Option(
        "--replace-values", help="Forget those slots' other values.", rich_help_panel=_PANEL
    ),
]
Complete = Annotated[
    list[str] | None,
    typer.Option(
        "--complete",
        metavar="SLOT",
        help="The slot has no values but its listed ones, so repair misheard ones.",
        rich_help_panel=_PANEL,
    ),
]
Reject = Annotated[
    bool | None,
    typer.Option(
        "--reject/--no-reject",
        help="Whether an unsure result, or what is no command, gets a null intent. "
        "fast learns that from built-in out-of-scope sentences, and from any of yours.",
        rich_help_panel=_PANEL,
    ),
]
Threshold = Annotated[
    float | None,
    typer.Option(
        "--threshold", min=0, max=1, help="Reject below this confidence.", rich_help_panel=_PANEL
    ),
]
ReferenceTime = Annotated[
    str | None,
    typer.Option(
        "--reference-time",
        metavar="ISO",
        help="What dates count from. By default, the run's start.",
    ),
]
Device = Annotated[str, typer.Option("--device", help="cpu, or for a bert model cuda or cuda:N.")]


def load_model(
    path: Path,
    values: list[str] | None = None,
    replace_values: bool = False,
    complete: list[str] | None = None,
    reject: bool | None = None,
    threshold: float | None = None,
    device: str = "cpu",
    encoding: str = "utf-8",
) -> Model:
    changes = adjustments(values, replace_values, complete, reject, threshold, encoding)
    return changes.apply(load(path, device=device))


def adjustments(
    values: list[str] | None,
    replace_values: bool,
    complete: list[str] | None,
    reject: bool | None,
    threshold: float | None,
    encoding: str,
) -> Adjustments:
    lists: dict[str, ValueList] = {}
    for slot, file in split_pairs(values, "--values SLOT=FILE"):
        lists.setdefault(slot, ValueList([], replace_values)).values += read_values(file, encoding)
    for slot in complete or ():
        lists.setdefault(slot, ValueList()).complete = True
    return Adjustments(lists, reject, threshold)


def split_pairs(pairs: list[str] | None, usage: str) -> list[tuple[str, str]]:
    split = [pair.partition("=") for pair in pairs or ()]
    for name, equals, _ in split:
        if not equals:
            raise SettingError(f"expected {usage}, not {name!r}")
    return [(name, value) for name, _, value in split]


def parse_time(iso: str | None) -> datetime:
    try:
        return datetime.now(UTC) if iso is None else datetime.fromisoformat(iso)
    except ValueError as error:
        raise SettingError(
            f"--reference-time must be like 2026-05-01T09:00 or 2026-05-01T09:00+08:00, not {iso!r}"
        ) from error
