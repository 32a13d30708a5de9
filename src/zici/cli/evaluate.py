"""zici evaluate"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from zici.cli import loading
from zici.cli.guard import check_output
from zici.cli.output import print_json
from zici.cli.reading import Encoding, Format, LabelColumn, LabelSeparator, TextColumn, read_data
from zici.data.utterance import OUT_OF_SCOPE
from zici.errors import SettingError
from zici.evaluation.scores import LABEL_HEADLINES, SCORES, LabelSetScores, check_column

if TYPE_CHECKING:
    from zici.evaluation.comparison import Comparison
    from zici.evaluation.run import Run
    from zici.evaluation.tables import Table

_SCORES = list(dict.fromkeys([*SCORES, *LABEL_HEADLINES]))
_MAX_NAMED = 10
_REPLY_SUFFIXES = ".json", ".jsonl", ".ndjson"

AsJson = Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page with every error.")
]
By = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="Also score each value of this column, such as kind."),
]


def evaluate(
    model: Annotated[Path, typer.Argument(help="A saved model, or Rasa's replies as .jsonl.")],
    data: Annotated[list[Path], typer.Argument(help="Labelled test data: files or folders.")],
    as_json: AsJson = False,
    report: Report = None,
    against: Annotated[
        Path | None, typer.Option(help="A baseline to compare with: a model, or Rasa's replies.")
    ] = None,
    min_score: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=SHARE",
            help="Exit with 1 below this, such as right=0.85. May be repeated.",
        ),
    ] = None,
    max_score: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME=SHARE",
            help="Exit with 1 above this, such as wrong_action=0.05. May be repeated.",
        ),
    ] = None,
    by: By = None,
    reference_time: loading.ReferenceTime = None,
    partition: Annotated[
        str, typer.Option(help="The part to take of split data: train, dev or test.")
    ] = "test",
    values: loading.Values = None,
    replace_values: loading.ReplaceValues = False,
    complete: loading.Complete = None,
    reject: loading.Reject = None,
    threshold: loading.Threshold = None,
    device: loading.Device = "cpu",
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    label_separator: LabelSeparator = None,
) -> None:
    """Score a model on labelled sentences, alone or against a baseline."""
    from zici.evaluation.comparison import Comparison
    from zici.evaluation.report import write_report
    from zici.evaluation.run import Run

    minimums, maximums = _limits(min_score, "--min-score"), _limits(max_score, "--max-score")
    now = loading.parse_time(reference_time)  # One moment for both models.
    if report:
        check_output(report, "html", [model, *data, against])
    dataset = read_data(
        data, format, encoding, text_column, label_column, partition, label_separator
    )
    if by is not None:
        check_column(dataset, by)
    has_dates = any(isinstance(slot.resolved, str) for u in dataset for slot in u.slots)
    if has_dates and reference_time is None:
        typer.echo("note: dates are resolved from now; see --reference-time", err=True)
    if model.suffix.lower() in _REPLY_SUFFIXES:
        if values or complete or reject is not None or threshold is not None:
            raise SettingError(f"{model}: saved replies cannot be adjusted as a model can")
        run = Run.of_rasa_replies(model, dataset, by=by)
    else:
        adjusting = values, replace_values, complete, reject, threshold, device, encoding
        loaded = loading.load_model(model, *adjusting)
        run = Run.of_model(str(model), loaded, dataset, reference_time=now, by=by)
        if unknown := sorted({*dataset.intents} - {*loaded.intents, OUT_OF_SCOPE}):
            names = ", ".join(map(repr, unknown[:_MAX_NAMED])) + ", …" * (len(unknown) > _MAX_NAMED)
            typer.echo(f"note: the model cannot give {names}, which the data has", err=True)
    comparison = None
    if against and against.suffix.lower() in _REPLY_SUFFIXES:
        comparison = Comparison(run, Run.of_rasa_replies(against, dataset, by=by))
    elif against:
        baseline = loading.load_model(against, device=device)
        old = Run.of_model(str(against), baseline, dataset, reference_time=now, by=by)
        comparison = Comparison(run, old)

    run = comparison.run if comparison else run
    scores: dict[str, Any] = {name: getattr(run.scores, name, None) for name in minimums | maximums}
    if unmeasured := [name for name, score in scores.items() if score is None]:
        raise SettingError(f"this data has no {unmeasured[0]}; it has {', '.join(run.headlines)}")
    print_scores(run, comparison, as_json)
    if report:
        write_report(report, run, ", ".join(path.absolute().name for path in data), comparison)
        typer.echo(f"Wrote {report}", err=True)
    missed = [f"{n} is {scores[n]:.4f}, under {s}" for n, s in minimums.items() if scores[n] < s]
    missed += [f"{n} is {scores[n]:.4f}, over {s}" for n, s in maximums.items() if scores[n] > s]
    if missed:
        typer.echo("\n".join(missed), err=True)
        raise typer.Exit(1)


def _limits(pairs: list[str] | None, option: str) -> dict[str, float]:
    limits = {}
    for name, share in loading.split_pairs(pairs, f"{option} NAME=SHARE"):
        if name not in _SCORES:
            raise SettingError(f"unknown score {name!r}; the scores are {', '.join(_SCORES)}")
        try:
            limits[name] = float(share)
        except ValueError:
            limits[name] = -1
        if not 0 <= limits[name] <= 1:
            raise SettingError(f"{option} for {name} must be from 0 to 1, not {share!r}")
    return limits


def print_scores(run: "Run", comparison: "Comparison | None", as_json: bool) -> None:
    from zici.evaluation import tables
    from zici.evaluation.intervals import intervals

    if as_json:
        compared = {"comparison": comparison.to_dict()} if comparison else {}
        print_json(run.scores.to_dict() | {"intervals": intervals(run)} | compared)
        return
    print(tables.sentences(run))
    if run.headlines:
        _print_table(tables.headlines(run, intervals(run), comparison))
    if comparison:
        print(f"\nSentences better: {len(comparison.better):,}. Worse: {len(comparison.worse):,}.")
    if run.by is not None:
        _print_table(tables.split(run, comparison))
    if run.scores.refusals:
        _print_table(tables.refusals(run))
    if run.scores.intents:
        print(f"\n{tables.calibration(run)}")
    if isinstance(run.scores, LabelSetScores):
        _print_table(tables.label_thresholds(run, run.scores))
    elif run.scores.intents or run.scores.n_out_of_scope:
        _print_table(tables.rejection(run, comparison))


def _print_table(table: "Table") -> None:
    from rich.cells import cell_len, set_cell_size  # A Han character is two columns wide.

    rows = [table.header, *table.rows]
    first, *widths = (max(map(cell_len, column)) for column in zip(*rows, strict=True))
    print()
    for name, *cells in rows:
        print(set_cell_size(name, first), *map(str.rjust, cells, widths), sep="  ")
