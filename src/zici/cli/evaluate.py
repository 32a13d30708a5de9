"""zici evaluate"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from zici.cli import loading
from zici.cli.output import print_json
from zici.cli.reading import Encoding, Format, LabelColumn, TextColumn, read_data
from zici.errors import SettingError
from zici.evaluation.scores import HEADLINES
from zici.io.files import check_output

if TYPE_CHECKING:
    from zici.evaluation.comparison import Comparison
    from zici.evaluation.run import Run
    from zici.evaluation.tables import Table

_REPLY_SUFFIXES = ".json", ".jsonl", ".ndjson"

AsJson = Annotated[bool, typer.Option("--json", help="Print every figure as JSON.")]
Report = Annotated[
    Path | None, typer.Option(metavar="FILE.html", help="Write a page with every error.")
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
            help="Exit with 1 below this, such as overall_accuracy=0.85. May be repeated.",
        ),
    ] = None,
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
) -> None:
    """Score a model on labelled sentences, alone or against a baseline."""
    from zici.evaluation.comparison import Comparison
    from zici.evaluation.report import write_report
    from zici.evaluation.run import Run

    minimums = _minimums(min_score)
    if report:
        check_output(report, [model, *data, against])
    dataset = read_data(data, format, encoding, text_column, label_column, partition)
    if model.suffix.lower() in _REPLY_SUFFIXES:
        if values or complete or reject is not None or threshold is not None:
            raise SettingError(f"{model}: saved replies cannot be adjusted as a model can")
        run = Run.of_rasa_replies(model, dataset)
    else:
        adjusting = values, replace_values, complete, reject, threshold, device, encoding
        run = Run.of_model(str(model), loading.load_model(model, *adjusting), dataset)
    comparison = None
    if against and against.suffix.lower() in _REPLY_SUFFIXES:
        comparison = Comparison(run, Run.of_rasa_replies(against, dataset))
    elif against:
        baseline = loading.load_model(against, device=device)
        comparison = Comparison(run, Run.of_model(str(against), baseline, dataset))

    print_scores(run, comparison, as_json)
    if report:
        write_report(report, run, ", ".join(path.name for path in data), comparison)
        typer.echo(f"Wrote {report}", err=True)
    scores = run.scores.headlines()
    if short := [name for name, least in minimums.items() if scores[name] < least]:
        for name in short:
            typer.echo(f"{name} is {scores[name]:.4f}, under {minimums[name]}", err=True)
        raise typer.Exit(1)


def _minimums(pairs: list[str] | None) -> dict[str, float]:
    minimums = {}
    for name, share in loading.split_pairs(pairs, "--min-score NAME=SHARE"):
        if name not in HEADLINES:
            raise SettingError(f"unknown score {name!r}; the scores are {', '.join(HEADLINES)}")
        try:
            minimums[name] = float(share)
        except ValueError:
            minimums[name] = -1
        if not 0 <= minimums[name] <= 1:
            raise SettingError(f"the minimum for {name} must be from 0 to 1, not {share!r}")
    return minimums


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
    if run.scores.intents:
        print(f"\n{tables.calibration(run)}")
    if run.scores.intents or run.scores.n_out_of_scope:
        _print_table(tables.rejection(run, comparison))


def _print_table(table: "Table") -> None:
    rows = [table.header, *table.rows]
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    print()
    for name, *cells in rows:
        print(name.ljust(first), *map(str.rjust, cells, widths), sep="  ")
