"""zici train"""

from pathlib import Path
from typing import Annotated, Any

import typer

import zici
from zici.cli.guard import check_output
from zici.cli.loading import Reject, Threshold, split_pairs
from zici.cli.reading import Encoding, Format, LabelColumn, LabelSeparator, TextColumn, read_data
from zici.runtime.adjustments import Adjustments

DataPaths = Annotated[list[Path], typer.Argument(metavar="DATA...", help="Files or folders.")]
Arch = Annotated[
    str,
    typer.Option(help="fast, mlwa, slot-gated, sf-id, stack-propagation, cm-net, car or bert."),
]
Seed = Annotated[int, typer.Option(help="The same data and seed give the same model.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting. May be repeated."),
]


def train(
    data: DataPaths,
    output: Annotated[Path, typer.Option("--output", "-o", help="Where to save the model.")],
    dev: Annotated[Path | None, typer.Option(help="Held-out data, to choose the epoch.")] = None,
    arch: Arch = "fast",
    seed: Seed = 0,
    changes: Set = None,
    segmenter: Annotated[
        str | None, typer.Option(help="rjieba, or given for the words that come with the data.")
    ] = None,
    dictionary: Annotated[
        Path | None, typer.Option(help="Words for rjieba to keep whole, one a line.")
    ] = None,
    teacher: Annotated[
        str | None, typer.Option(help="An encoder's hub name or folder, or a saved bert model.")
    ] = None,
    unlabelled: Annotated[
        Path | None, typer.Option(help="Raw texts, one a line, to learn from as well.")
    ] = None,
    timezone: Annotated[str, typer.Option(help="Where dates are resolved.")] = "Asia/Shanghai",
    device: Annotated[str | None, typer.Option(help="A PyTorch device, such as cuda.")] = None,
    reject: Reject = None,
    threshold: Threshold = None,
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
    label_separator: LabelSeparator = None,
) -> None:
    """Train a model on labelled sentences."""
    from zici.evaluation import checks
    from zici.io.files import read_values

    check_output(output, "model", [*data, dev, dictionary, teacher, unlabelled])
    reading = format, encoding, text_column, label_column
    examples = read_data(data, *reading, "train", label_separator)
    held_out = read_data([dev], *reading, "dev", label_separator) if dev else None
    for line in checks.summary(checks.check(examples, held_out), limit=2):
        typer.echo(line, err=True)
    settings: dict[str, Any] = dict(split_pairs(changes, "--set NAME=VALUE"))
    if segmenter:
        settings["segmenter"] = segmenter
    if dictionary:  # A jieba dictionary may follow each word with its frequency and tag.
        settings["dictionary"] = [line.split()[0] for line in read_values(dictionary, encoding)]
    model = zici.train(
        examples,
        dev=held_out,
        arch=arch,
        settings=settings,
        seed=seed,
        teacher=teacher,
        unlabelled=read_values(unlabelled, encoding) if unlabelled else None,
        timezone=timezone,
        device=device,
        progress=True,
    )
    Adjustments(reject=reject, threshold=threshold).apply(model).save(output)
    if scores := model.manifest.scores:
        listed = ", ".join(f"{name} {score:.1%}" for name, score in scores.items())
        typer.echo(f"On dev: {listed}", err=True)
    rejection = f"on, below {model.threshold:.2f}" if model.reject else "off"
    setting = f"Rejection is {rejection}"
    if model.manifest.labels.several:
        otherwise = "none" if model.reject else "its best one"
        setting = f"A text gets each label that reaches {model.threshold:.2f}, or else {otherwise}"
    typer.echo(f"{setting}; --reject, --no-reject and --threshold change it.", err=True)
    typer.echo(f"Saved {output}", err=True)
