"""`smallprint-export behave`."""

from pathlib import Path
from typing import BinaryIO

import click
import msgspec
from rich.console import Console

from smallprint.analysis import Scanner
from smallprint.errors import SmallprintError
from smallprint_export.behaviour.suite import run_suite
from smallprint_export.behaviour.summary import summarise
from smallprint_export.behaviour.templates import Half
from smallprint_export.behaviour.views import as_html, print_summary

# Opened at once, so that a bad path is refused before the run and not after it.
_OUTPUT = click.File("wb", lazy=False)


@click.command("behave")
@click.option(
    "--models",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of models to test in place of the shipped ones.",
)
@click.option("--quick", is_flag=True, help="Run a quarter of each capability's cases.")
@click.option("--seed", default=0, show_default=True, help="Chooses how templates are filled and perturbed.")
@click.option(
    "--examples",
    type=click.Choice(["dev", "all"]),
    default="dev",
    show_default=True,
    help="Whose failing cases to quote. Mend a model by looking at dev only.",
)
@click.option("--html", "html_file", type=_OUTPUT, help="Also write the results as a page.")
@click.option("--json", "json_file", type=_OUTPUT, help="Also write the results as JSON.")
def command(
    models: Path | None, quick: bool, seed: int, examples: str, html_file: BinaryIO | None, json_file: BinaryIO | None
) -> None:
    """Run the behavioural tests and print their failure rates."""
    try:
        with Console(stderr=True).status("Running the behavioural tests"):
            results = run_suite(Scanner(models), quick=quick, seed=seed)
    except SmallprintError as error:
        raise click.ClickException(str(error)) from error
    summary = summarise(results, set(Half) if examples == "all" else {Half.DEV})
    print_summary(summary, Console())
    if html_file:
        html_file.write(as_html(summary).encode())
    if json_file:
        json_file.write(msgspec.json.format(msgspec.json.encode(summary)) + b"\n")
