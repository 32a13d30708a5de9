"""zici serve"""

from typing import Annotated

import typer

from zici.cli import loading
from zici.errors import needs_extra

_PANEL = "Who may ask"


def serve(
    model: loading.ModelPath,
    host: Annotated[str, typer.Option(help="Any other address needs a token.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 5005,
    workers: Annotated[int, typer.Option(min=1, help="Processes; at most one a core.")] = 1,
    token: Annotated[
        str | None,
        typer.Option(envvar="ZICI_TOKEN", help="A secret to send.", rich_help_panel=_PANEL),
    ] = None,
    no_token: Annotated[
        bool,
        typer.Option(
            "--no-token", help="Answer other machines with no token.", rich_help_panel=_PANEL
        ),
    ] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="With no token, a name of this server.", rich_help_panel=_PANEL
        ),
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ORIGIN", help="A site whose pages may call it.", rich_help_panel=_PANEL
        ),
    ] = None,
    client_timeout: Annotated[
        float,
        typer.Option(min=0.1, metavar="SECONDS", help="Drop a client that stalls this long."),
    ] = 20,
    max_connections: Annotated[int, typer.Option(min=1, help="For each worker.")] = 1000,
    values: loading.Values = None,
    replace_values: loading.ReplaceValues = False,
    complete: loading.Complete = None,
    reject: loading.Reject = None,
    threshold: loading.Threshold = None,
    device: loading.Device = "cpu",
    encoding: Annotated[str, typer.Option(help="Of the --values files.")] = "utf-8",
) -> None:
    """Answer over HTTP, as zici and as Rasa's NLU server, with a playground at the same address."""
    with needs_extra("serve"):
        from zici.server import running
        from zici.server.web.settings import Settings

    settings = Settings(
        host=host,
        port=port,
        workers=workers,
        token=token,
        no_token=no_token,
        allowed_hosts=allow_host or [],
        allowed_origins=[origin.rstrip("/").lower() for origin in allow_origin or ()],
        client_timeout=client_timeout,
        max_connections=max_connections,
    )
    adjustments = loading.adjustments(values, replace_values, complete, reject, threshold, encoding)
    running.serve(model, settings, adjustments, device)
