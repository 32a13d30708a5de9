"""zici label"""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from zici.cli.guard import check_output
from zici.cli.loading import split_pairs
from zici.cli.reading import Encoding, Format, LabelColumn, TextColumn, read_data
from zici.cli.suggest import LOGS_HELP, read_counts
from zici.cli.train import Arch, DataPaths, Seed, Set
from zici.data.utterance import Dataset
from zici.errors import DataError, SettingError, needs_extra

_PANEL = "Who may open the page"


def label(
    data: DataPaths,
    logs: Annotated[Path, typer.Option(help=LOGS_HELP)],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The .jsonl that decisions are added to.")
    ] = Path("labelled.jsonl"),
    dev: Annotated[
        Path | None, typer.Option(help="Held-out data to score on, in place of spot checks.")
    ] = None,
    retrain_every: Annotated[int, typer.Option(min=1, help="New labels between trainings.")] = 20,
    logs_column: Annotated[str | None, typer.Option(help="The logs' column of texts.")] = None,
    logs_encoding: Annotated[str | None, typer.Option(help="If unlike the data's.")] = None,
    arch: Arch = "fast",
    seed: Seed = 0,
    changes: Set = None,
    host: Annotated[
        str, typer.Option(help="Any other address needs a token.", rich_help_panel=_PANEL)
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, rich_help_panel=_PANEL)] = 5006,
    token: Annotated[
        str | None, typer.Option(envvar="ZICI_TOKEN", help="To sign in.", rich_help_panel=_PANEL)
    ] = None,
    no_token: Annotated[
        bool, typer.Option("--no-token", help="Let anyone label.", rich_help_panel=_PANEL)
    ] = False,
    format: Format = None,
    encoding: Encoding = "utf-8",
    text_column: TextColumn = None,
    label_column: LabelColumn = None,
) -> None:
    """Label the most useful logged texts on a local page, while the model retrains."""
    with needs_extra("serve"):
        from zici.labelling.journal import Journal
        from zici.labelling.rounds import Plan
        from zici.server.labelling_page.desk import Desk
        from zici.server.labelling_page.routes import labelling_app
        from zici.server.web.listening import listen
        from zici.server.web.settings import Settings

    settings = Settings(host=host, port=port, token=token, no_token=no_token)
    if output.suffix.lower() != ".jsonl":
        raise SettingError(f"{output}: decisions go in a .jsonl file; zici convert writes others")
    check_output(output, "jsonl", [logs, dev])
    (journal := Journal(output)).entries()
    reading = format, encoding, text_column, label_column
    examples = _without_rows_of(output, _with_one_intent(read_data(data, *reading)))
    held_out = _with_one_intent(read_data([dev], *reading, partition="dev")) if dev else None
    counts = read_counts(logs, None, logs_encoding or encoding, logs_column)
    plan = Plan(counts, arch, dict(split_pairs(changes, "--set NAME=VALUE")), seed, not dev)
    with closing(Desk(examples, held_out, journal, plan, retrain_every)) as desk:
        typer.echo("Training the first model...", err=True)
        desk.open()
        typer.echo(f"Open the address below. Decisions go to {output}; Ctrl+C stops.", err=True)
        listen(lambda: labelling_app(desk, settings), settings)


def _with_one_intent(data: Dataset) -> Dataset:
    if data.has_several_labels or not data.intents:
        found = "several labels a text" if data.has_several_labels else "no intents"
        raise DataError(f"the page gives each text one intent, and the data has {found}")
    return data


def _without_rows_of(journal: Path, data: Dataset) -> Dataset:
    """The journal may be among the data, and its rows must count once and be free to change."""
    files = {utterance.source.rpartition(":")[0] for utterance in data}
    same = {file for file in files if Path(file).resolve() == journal.resolve()}
    return data.with_utterances(u for u in data if u.source.rpartition(":")[0] not in same)
