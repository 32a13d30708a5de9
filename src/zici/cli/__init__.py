"""The command line: arguments in, library calls, printing."""

import atexit
import errno
import gc
import os
import sys
import warnings
from typing import Annotated

import typer

from zici.cli.adjust import adjust
from zici.cli.check import check
from zici.cli.convert import convert
from zici.cli.cross_validate import cross_validate
from zici.cli.embed import embed
from zici.cli.evaluate import evaluate
from zici.cli.info import info
from zici.cli.label import label
from zici.cli.parse import parse
from zici.cli.serve import serve
from zici.cli.suggest import suggest
from zici.cli.train import train
from zici.errors import ZiciError
from zici.io.files import one_line

_WRITE_ERRORS = errno.ENOSPC, errno.EFBIG, errno.EDQUOT, errno.EIO, errno.EBADF

app = typer.Typer(
    help="Chinese-first intents, slots and short-text classes.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(train)
app.command()(parse)
app.command()(embed)
app.command()(evaluate)
app.command()(cross_validate)
app.command()(check)
app.command()(convert)
app.command()(info)
app.command()(adjust)
app.command()(serve)
app.command()(suggest)
app.command()(label)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"zici {version('zici')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if sys.argv[1:2] not in (["serve"], ["label"]):  # Those run for days, and drop old models.
        # Imports and rows make millions of objects, and hardly any is garbage.
        gc.set_threshold(200_000)
        atexit.register(gc.freeze)  # Nor need they be walked at exit.
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        # Buffered whatever PYTHONUNBUFFERED says, as a raw write may stop short in silence.
        # A console that lacks a character shows its escape rather than crashing.
        encoding = getattr(sys.stdout, "encoding", None)
        sys.stdout = open(1, "w", 1, encoding, "backslashreplace", closefd=False)  # noqa: SIM115
        try:
            app()
        finally:
            sys.stdout.flush()
    except ZiciError as error:
        sys.exit(f"error: {error}")
    except BrokenPipeError:
        os._exit(1)
    except OSError as error:
        writing = not error.filename and error.errno in _WRITE_ERRORS
        cause = f"<stdout>: cannot write: {error.strerror}" if writing else one_line(error)
        print(f"error: {cause}", file=sys.stderr, flush=True)
        os._exit(1)  # Python would try to flush standard output again, and say more.
