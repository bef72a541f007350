"""`smallprint scan`."""

import os
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path

import click

from smallprint.cli.failure import plain_errors
from smallprint.cli.serve import models_option
from smallprint.report import DEFAULT_THRESHOLD, Verdict

_NOT_ALL_GOOD = 1
_UNREADABLE = 2
_INTERRUPTED = 130  # as a shell reports SIGINT and SIGPIPE, so that neither is mistaken for a verdict
_PIPE_CLOSED = 141


def _check_threshold(_context: click.Context, _option: click.Parameter, threshold: float) -> float:
    if not 0 <= threshold <= 1:  # click.FloatRange lets nan through
        raise click.BadParameter(f"{threshold:g} is not between 0 and 1.")
    return threshold


@click.command()
@click.argument("arguments", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each input, in order.")
@click.option(
    "--threshold",
    type=float,
    metavar="T",
    default=DEFAULT_THRESHOLD,
    show_default=True,
    callback=_check_threshold,
    help="Warn when the risk reaches T, from 0 to 1. Lower warns more often.",
)
@click.option("--fail-on", type=click.Choice(["warning"]), help="Exit 1 if any input is not GOOD TO GO.")
@click.option("--all", "everything", is_flag=True, help="Unfold minor concerns, and show every quote in full.")
@click.option("--topics", is_flag=True, help="Add all of the document's clauses, by topic.")
@click.option("--brief", is_flag=True, help="Print only the verdict and why, a line for each input.")
@models_option
def scan(
    arguments: tuple[str, ...],
    as_json: bool,
    threshold: float,
    fail_on: str | None,
    everything: bool,
    topics: bool,
    brief: bool,
    models: Path | None,
) -> None:
    """Scan terms or privacy policies. Needs no daemon.

    An INPUT is a file (HTML, PDF, Markdown or text), a folder of them, an http(s) address, or - for standard input.

    Exits 0 whatever the verdict, 1 under --fail-on, and 2 if an input could not be opened or parsed.
    """
    if brief and (as_json or everything or topics):
        raise click.UsageError("--brief cannot be combined with --json, --all or --topics.")

    from smallprint.cli.batch import scan_all
    from smallprint.cli.inputs import Failure, Options, expand
    from smallprint.cli.output import JsonOutput, ReadableOutput, progress_bar

    inputs = list(expand(arguments))
    options = Options(models, threshold, clauses=topics)
    output = JsonOutput() if as_json else ReadableOutput(brief=brief, everything=everything, many=len(inputs) > 1)
    verdicts: Counter[Verdict] = Counter()
    try:
        with (
            plain_errors(_UNREADABLE),
            progress_bar(len(inputs)) as step,
            closing(scan_all(inputs, options)) as outcomes,
        ):
            for outcome in outcomes:
                with step():
                    output.show(outcome)
                if not isinstance(outcome, Failure):
                    verdicts[outcome.verdict] += 1
        failures = len(inputs) - verdicts.total()
        output.finish(verdicts, failures)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes on exit
        sys.exit(_PIPE_CLOSED)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)

    if failures:
        sys.exit(_UNREADABLE)
    if fail_on and verdicts[Verdict.GOOD_TO_GO] < len(inputs):
        sys.exit(_NOT_ALL_GOOD)
