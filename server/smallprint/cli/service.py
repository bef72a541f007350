"""`smallprint service`."""

import sys
import time

import click

from smallprint.cli.failure import plain_errors
from smallprint.errors import SmallprintError
from smallprint.web import DEFAULT_PORT

_START_SECONDS = 8


@click.group()
def service() -> None:
    """Start the daemon whenever you log in."""


@service.command()
@click.option("--port", type=click.IntRange(1, 65535), default=DEFAULT_PORT, show_default=True)
@plain_errors()
def install(port: int) -> None:
    """Start the daemon now and at every login, for this user."""
    from smallprint.autostart import login_service
    from smallprint.web.probe import Health, port_taken, probe

    login = login_service()
    occupant = probe(port)
    if occupant == "another program":
        raise SmallprintError(port_taken(port, "service install"))
    started_by_hand = isinstance(occupant, Health) and login.port() != port

    login.install(port)
    click.echo(f"Smallprint will start at every login ({login.manager}: {login.file}).")
    if started_by_hand:
        click.echo(f"A daemon that you started is using port {port}. To hand over now, stop it and install again.")
        return

    deadline = time.monotonic() + _START_SECONDS
    while not isinstance(probe(port), Health):
        if time.monotonic() > deadline:
            click.echo(f"It is not answering on port {port} yet. Try `smallprint doctor`, or see {login.log}.")
            return
        time.sleep(0.25)
    click.echo(f"It is running now, on port {port}.")


@service.command()
@plain_errors()
def uninstall() -> None:
    """Stop the daemon and no longer start it at login."""
    from smallprint.autostart import login_service

    removed = login_service().uninstall()
    click.echo("Smallprint will no longer start at login." if removed else "The service was not installed.")


@service.command()
@plain_errors()
def status() -> None:
    """Say whether the service is installed and running. Exits 1 unless it is both."""
    from smallprint.autostart import login_service
    from smallprint.web.probe import Health, probe

    login = login_service()
    port = login.port()
    if port is None:
        click.echo("Not installed. `smallprint service install` starts the daemon at every login.")
    elif not login.is_enabled():
        click.echo(f"Installed, but not enabled in {login.manager}. Run `smallprint service install` again.")
    elif not isinstance(health := probe(port), Health):
        click.echo(f"Installed, but not answering on port {port}. Try `smallprint doctor`, or see {login.log}.")
    else:
        click.echo(f"Installed and running: Smallprint {health.version} on port {port} ({login.file}).")
        return
    sys.exit(1)
