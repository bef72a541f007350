"""`smallprint scan`."""

import sys
from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path

import click

from smallprint.cli.failure import FAILED, UNREADABLE, plain_errors, quiet_exits
from smallprint.cli.options import choose_format, models_option, output_option, threshold_option
from smallprint.errors import SmallprintError
from smallprint.report import DEFAULT_THRESHOLD, Verdict


@click.command()
@click.argument("arguments", metavar="INPUT...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each input, in order.")
@click.option("--html", "as_html", is_flag=True, help="Print one self-contained HTML report, to send or to print.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a summary for a spreadsheet, a row for each input.")
@click.option("--wikirate", is_flag=True, help="Read a CSV list of statements, and print WikiRate's import CSV.")
@click.option("--as-statement", is_flag=True, help="Take each input for a modern slavery statement.")
@output_option
@threshold_option
@click.option("--fail-on", type=click.Choice(["warning"]), help="Exit 1 if any input is not GOOD TO GO.")
@click.option("--all", "everything", is_flag=True, help="Unfold minor concerns, and show every quote in full.")
@click.option("--topics", is_flag=True, help="Add all of the document's clauses, by topic.")
@click.option("--brief", is_flag=True, help="Print only the verdict and why, a line for each input.")
@models_option
@quiet_exits()
@plain_errors(UNREADABLE)
def scan(
    arguments: tuple[str, ...],
    as_json: bool,
    as_html: bool,
    as_csv: bool,
    wikirate: bool,
    as_statement: bool,
    path: Path | None,
    threshold: float,
    fail_on: str | None,
    everything: bool,
    topics: bool,
    brief: bool,
    models: Path | None,
) -> None:
    """Scan terms, privacy policies or modern slavery statements. Needs no daemon.

    An INPUT is a file (HTML, PDF, Markdown or text), a folder of them, an http(s) address, or - for standard input.
    With --wikirate it is a CSV file with the columns company, year, and address or text.

    Exits 0 whatever the verdict, 1 under --fail-on, and 2 if an input could not be opened or parsed.
    """
    if wikirate:
        if any((as_json, as_html, as_csv, fail_on, everything, topics, brief, threshold != DEFAULT_THRESHOLD)):
            raise click.UsageError("--wikirate has a format of its own, and takes only --output and --models.")
        if len(arguments) > 1:
            raise click.UsageError("--wikirate takes one CSV file. Name the output with -o.")

        from smallprint.cli.wikirate import write_import_file

        sys.exit(UNREADABLE if write_import_file(arguments[0], path, models) else 0)

    form = choose_format({"json": as_json, "html": as_html, "csv": as_csv}, path)
    if brief and (form or everything or topics):
        raise click.UsageError("--brief cannot be combined with --json, --html, --csv, --output, --all or --topics.")
    if topics and form == "csv":
        raise click.UsageError("--topics cannot be combined with --csv, which has no clauses.")

    from smallprint.cli.batch import scan_all
    from smallprint.cli.destination import destination
    from smallprint.cli.inputs import Failure, Options, expand
    from smallprint.cli.output import FORMATS, Output, ReadableOutput, complain, progress_bar

    inputs = list(expand(arguments))
    options = Options(models, threshold, clauses=topics, as_statement=as_statement)
    verdicts: Counter[Verdict] = Counter()
    with ExitStack() as stack:
        output: Output
        if form:
            sources = (item for item in inputs if isinstance(item, str))
            output = FORMATS[form](stack.enter_context(destination(path, sources)))
        else:
            output = ReadableOutput(brief=brief, everything=everything, many=len(inputs) > 1)
        with progress_bar(len(inputs)) as step, closing(scan_all(inputs, options)) as outcomes:
            for outcome in outcomes:
                with step():
                    output.show(outcome)
                    if not isinstance(outcome, Failure):
                        verdicts[outcome.verdict] += 1
                    elif path or form != "json":  # a line of JSON has just said it
                        complain(outcome)
        if path and not verdicts:  # a mistyped input must not cost an earlier report
            raise SmallprintError(f"Nothing could be read, so {click.format_filename(path)} was not written.")
        failures = len(inputs) - verdicts.total()
        output.finish(verdicts, failures)

    if failures:
        sys.exit(UNREADABLE)
    if fail_on and verdicts[Verdict.GOOD_TO_GO] < len(inputs):
        sys.exit(FAILED)
