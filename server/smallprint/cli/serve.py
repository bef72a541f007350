"""`smallprint serve`."""

from pathlib import Path

import click

from smallprint.cli.extension import loading_steps
from smallprint.cli.failure import plain_errors
from smallprint.cli.options import models_option
from smallprint.web import DEFAULT_PORT, HOST


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, show_default=True, help="0 picks one.")
@models_option
@plain_errors()
def serve(port: int, models: Path | None) -> None:
    """Start the daemon for the extension and the local page."""
    from smallprint.web import server

    server.serve(port, models, _announce)


def _announce(port: int) -> None:
    from smallprint.version import VERSION

    lines = [
        click.style(f"Smallprint {VERSION} is ready at http://{HOST}:{port}", bold=True),
        "Open that address to check a link, a file or pasted text without the extension.",
        "",
        loading_steps(),
    ]
    if port != DEFAULT_PORT:
        lines.append(f"\nEnter port {port} in the extension's settings.")
    click.echo("\n".join([*lines, "", "Press Ctrl+C to stop."]))
