"""`smallprint diff`."""

import sys
from pathlib import Path

import click

from smallprint.cli.failure import FAILED, UNREADABLE, plain_errors, quiet_exits
from smallprint.cli.options import choose_format, models_option, output_option


@click.command(short_help="Show what changed in meaning, and whether it is worse.")
@click.argument("before")
@click.argument("after")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.option("--html", "as_html", is_flag=True, help="Print one self-contained HTML page, with the two side by side.")
@output_option
@click.option(
    "--fail-on",
    type=click.Choice(["worse", "change"]),
    help="Exit 1 if anything changed for the worse, or if the meaning changed at all.",
)
@click.option("--all", "everything", is_flag=True, help="Show every neutral change, however many.")
@models_option
@quiet_exits()
@plain_errors(UNREADABLE)
def diff(
    before: str,
    after: str,
    as_json: bool,
    as_html: bool,
    path: Path | None,
    fail_on: str | None,
    everything: bool,
    models: Path | None,
) -> None:
    """Show what changed in meaning between two versions, or between a text and its translation. Needs no daemon.

    BEFORE and AFTER are each a file (HTML, PDF, Markdown or text) or an http(s) address. One may be - for standard
    input. For a translation, give the original first.

    Exits 0 whatever changed, 1 under --fail-on, and 2 if either could not be read in full.
    """
    form = choose_format({"json": as_json, "html": as_html}, path)
    if before == after == "-":
        raise click.UsageError("Only one of BEFORE and AFTER can be standard input.")

    from smallprint.cli.destination import destination
    from smallprint.cli.diff_output import refuse, show, write
    from smallprint.cli.diff_sources import compare_sources
    from smallprint.comparison import Effect
    from smallprint.sides import SideError

    try:
        if form:
            with destination(path, (before, after)) as stream:
                write(comparison := compare_sources(before, after, models), form, stream)
        else:
            show(comparison := compare_sources(before, after, models), everything=everything)
    except SideError as error:
        refuse(before if error.side == "before" else after, error, as_json=form == "json" and not path)
        sys.exit(UNREADABLE)

    is_worse = any(change.effect is Effect.WORSE for change in comparison.changes)
    if (fail_on == "worse" and is_worse) or (fail_on == "change" and comparison.material):
        sys.exit(FAILED)
