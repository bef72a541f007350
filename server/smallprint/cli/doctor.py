"""`smallprint doctor`."""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import click

from smallprint.bundle import bundled
from smallprint.cli.failure import plain_errors
from smallprint.cli.options import models_option
from smallprint.errors import ModelError
from smallprint.web import API_VERSION, DEFAULT_PORT


class Check(NamedTuple):
    passed: bool
    message: str  # a failure's ends with the fix


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help=f"The daemon's port: the service's, else {DEFAULT_PORT}.")
@models_option
@plain_errors()
def doctor(port: int | None, models: Path | None) -> None:
    """Check the installation, and say how to mend what is wrong. Exits 1 if anything is."""
    from smallprint.analysis import Scanner
    from smallprint.autostart import login_service
    from smallprint.inference.folder import ModelFolder
    from smallprint.version import VERSION

    models = models or bundled("models")
    try:
        model = Scanner(models).model
        for folder in models.glob("*/"):  # a scanner loads only some of them
            ModelFolder(folder).check()
        model_check = Check(True, f"{model}, in {models}")
    except ModelError as error:
        model, model_check = None, Check(False, str(error))

    service_port = login_service().port()
    port = port or service_port or DEFAULT_PORT
    checks = {
        "Models": model_check,
        "Extension": check_extension(bundled("extension")),
        "Daemon": _check_daemon(port, model, is_service=port == service_port),
    }
    click.echo(f"Smallprint {VERSION}")
    for name, (passed, message) in checks.items():
        mark = click.style("ok     ", "green") if passed else click.style("PROBLEM", "red", bold=True)
        click.echo(f"  {mark}  {name:<10} {message}")
    if service_port is None:
        click.echo("To start the daemon at every login, run `smallprint service install`.")
    if not all(check.passed for check in checks.values()):
        sys.exit(1)


def check_extension(folder: Path) -> Check:
    from smallprint.version import VERSION

    manifest = folder / "manifest.json"
    try:
        version = json.loads(manifest.read_bytes())["version"]
    except (OSError, ValueError, LookupError, TypeError):
        return Check(False, f"{manifest} is missing or damaged. Install Smallprint again.")
    if version != VERSION:
        return Check(False, f"{folder} holds version {version}, not {VERSION}. Install Smallprint again.")
    return Check(True, f"{version}, in {folder}")


def _check_daemon(port: int, model: str | None, *, is_service: bool) -> Check:
    from smallprint.version import VERSION
    from smallprint.web.probe import port_taken, probe

    verb = "service install" if is_service else "serve"
    start = f"`smallprint {verb}`" if port == DEFAULT_PORT else f"`smallprint {verb} --port {port}`"
    restart = f"Restart it with {start}" if is_service else f"Stop it and run {start}"
    health = probe(port)
    if health == "nothing":
        return Check(False, f"Not running on port {port}. Start it with {start}.")
    if health == "another program":
        return Check(False, port_taken(port, verb))
    if (health.version, health.api) != (VERSION, API_VERSION):
        return Check(
            False,
            f"Version {health.version} is running, but {VERSION} is installed. "
            f"{restart}, then reload the extension in your browser.",
        )
    if model is not None and health.model != model:
        return Check(False, f"It is running with other models ({health.model}). {restart}.")
    return Check(True, f"Running on port {port}")
