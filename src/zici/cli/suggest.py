"""zici suggest"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zici.cli import loading
from zici.cli.guard import check_output
from zici.cli.output import print_json
from zici.cli.reading import Encoding, TextColumn, read_data
from zici.errors import DataError
from zici.io.files import one_line

if TYPE_CHECKING:
    from zici.labelling.grouping import Group

LOGS_HELP = "What users said: a .txt, .jsonl, .csv, .tsv, .xlsx or .parquet file."
_SHOWN_GROUPS = 10
_SHOWN_EXAMPLES = 3
_SHOWN_CHARACTERS = 60


def suggest(
    model: loading.ModelPath,
    logs: Annotated[Path, typer.Argument(metavar="LOGS", help=f"{LOGS_HELP} - is standard input.")],
    n: Annotated[int, typer.Option("--number", "-n", min=1, help="How many to pick.")] = 100,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A .jsonl, .csv, .tsv or .xlsx to write.")
    ] = None,
    exclude: Annotated[
        list[Path] | None,
        typer.Option(metavar="DATA", help="Labelled data whose texts to leave out, as a test set."),
    ] = None,
    format: Annotated[str | None, typer.Option(help="Of the logs, if not their ending.")] = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
) -> None:
    """Pick the logged texts most worth labelling, and group the refused ones into new intents."""
    from zici.labelling import sheet
    from zici.labelling.suggestions import Candidates, check_model

    path, kind = None if str(logs) == "-" else logs, sheet.format_of(output)
    may_replace = output is not None and output.is_file() and sheet.is_untouched(output)
    check_output(output, kind, [model, path or 0, *(exclude or ())], results=not may_replace)
    check_model(loaded := loading.load_model(model))
    known = [u.text for u in read_data(exclude, None, "utf-8", None, None)] if exclude else []
    counts = read_counts(path, format, encoding, text_column)
    if kind != "jsonl" and (unfit := [t for t in counts if "]" in t and not sheet.fits_a_table(t)]):
        known += unfit
        cause = "whose brackets a table would take for slots; .jsonl can hold them"
        typer.echo(f"note: left out {len(unfit):,} texts {cause}", err=True)
    candidates = Candidates(loaded, counts, known, _with_bar)
    suggestions = candidates.best(n)
    if output:
        sheet.write(output, suggestions)
    else:
        for row in sheet.json_rows(suggestions):
            print_json(row)
    _print_groups(candidates.groups, len(candidates.refused))
    slots = ", and mark its slots" if loaded.slots else ""
    typer.echo(
        f"Picked {len(suggestions):,} of {len(candidates.logged):,} new texts"
        f"{f' into {output}' if output else ''}. To train on a row, fill in its intent{slots}.",
        err=True,
    )


def read_counts(
    path: Path | None, format: str | None, encoding: str, text_column: str | None
) -> Mapping[str, int]:
    """Each logged text with its count. The user is told what was left out."""
    from zici.bulk.formats import choose_input
    from zici.bulk.progress import Progress
    from zici.labelling.logs import read_log

    notes: list[str] = []
    source = choose_input(path, format, encoding, text_column, None, notes)
    progress = Progress(wants_bar=True)
    log = read_log(source, progress, can_reread=path is not None and path.is_file())
    bad = f"{progress.n_bad:,} of {progress.n_rows:,} rows are bad"
    if 2 * progress.n_bad > progress.n_rows or not any(map(str.strip, log.counts)):
        raise DataError(f"{path or '<stdin>'}: {bad if progress.n_bad else 'no texts'}")
    if progress.n_bad:
        notes.append(f"{bad}, and were left out")
    if log.is_sample:
        notes.append(f"weighed {len(log.counts):,} texts: the commonest, and a sample of the rest")
    for note in notes:
        typer.echo(f"note: {note}", err=True)
    return log.counts


def _with_bar(steps: Sequence[int]) -> Iterable[int]:
    from rich.console import Console
    from rich.progress import track

    console, hidden = Console(stderr=True), not sys.stderr.isatty()
    return track(steps, "Parsing", console=console, transient=True, disable=hidden)


def _print_groups(groups: Sequence["Group"], n_refused: int) -> None:
    if groups:
        typer.echo(f"Candidates for new intents, among {n_refused:,} refused texts:", err=True)
    for group in groups[:_SHOWN_GROUPS]:
        size = f"{len(group.members):,} texts, said {group.times:,} times"
        lines = [f"Group {group.number} ({size}): {' '.join(group.keywords)}"]
        lines += [f"  {one.text[:_SHOWN_CHARACTERS]}" for one in group.members[:_SHOWN_EXAMPLES]]
        typer.echo("\n".join(f"  {one_line(line)}" for line in lines), err=True)
