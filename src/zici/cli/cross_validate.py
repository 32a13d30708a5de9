"""zici cross-validate"""

from typing import Annotated

import typer

import zici
from zici.cli.evaluate import AsJson, By, Report, print_scores
from zici.cli.guard import check_output
from zici.cli.loading import ReferenceTime, parse_time, split_pairs
from zici.cli.reading import Encoding, Format, LabelColumn, LabelSeparator, TextColumn, read_data
from zici.cli.train import Arch, DataPaths, Seed, Set
from zici.errors import needs_extra
from zici.evaluation.scores import check_column


def cross_validate(
    data: DataPaths,
    folds: Annotated[int, typer.Option(min=2, help="How many models to train.")] = 5,
    arch: Arch = "fast",
    seed: Seed = 0,
    changes: Set = None,
    as_json: AsJson = False,
    report: Report = None,
    by: By = None,
    reference_time: ReferenceTime = None,
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    label_separator: LabelSeparator = None,
) -> None:
    """Score every example with a model that did not train on it."""
    from zici.evaluation.report import write_report
    from zici.evaluation.run import Run

    now = parse_time(reference_time)
    if report:
        check_output(report, "html", data)
    examples = read_data(
        data, format, encoding, text_column, label_column, "train", label_separator
    )
    if by is not None:
        check_column(examples, by)
    settings = dict(split_pairs(changes, "--set NAME=VALUE"))
    with needs_extra("train"):
        from zici.training.cross_validation import assign_folds, held_out_predictions

        its_folds = assign_folds(examples, folds, seed)

    def train(rest: zici.Dataset) -> zici.Model:
        return zici.train(rest, arch=arch, settings=settings, seed=seed, progress=True)

    predictions = held_out_predictions(examples, its_folds, train, now)
    name, assistant = f"{arch}, {folds} folds", examples.is_for_assistant
    run = Run(name, examples.utterances, predictions, assistant=assistant, by=by)
    print_scores(run, None, as_json)
    if report:
        write_report(report, run, ", ".join(path.absolute().name for path in data), None)
