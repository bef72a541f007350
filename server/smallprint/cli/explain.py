"""`smallprint explain`."""

from pathlib import Path

import click

from smallprint.cli.failure import UNREADABLE, plain_errors, quiet_exits
from smallprint.cli.options import models_option, threshold_option


@click.command(short_help="Show the words behind each finding, and how the risk adds up.")
@click.argument("source", metavar="[INPUT]", required=False)
@click.option("--label", metavar="LABEL", help="Explain only this concern or practice, in every clause that has it.")
@click.option("--all", "everything", is_flag=True, help="Explain every clause found, minor concerns included.")
@click.option("--clause", metavar="TEXT", help="Explain one sentence. With --label, also why it was not found.")
@click.option("--strongest", metavar="LABEL", help="List the words that count most for a label in any clause.")
@click.option(
    "--count", type=click.IntRange(min=1), metavar="N", default=20, show_default=True, help="How many, for --strongest."
)
@click.option("--labels", "list_labels", is_flag=True, help="List the concerns and practices.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON, with nothing folded.")
@threshold_option
@models_option
@quiet_exits()
@plain_errors(UNREADABLE)
def explain(
    source: str | None,
    label: str | None,
    everything: bool,
    clause: str | None,
    strongest: str | None,
    count: int,
    list_labels: bool,
    as_json: bool,
    threshold: float,
    models: Path | None,
) -> None:
    """Show why Smallprint says what it does: what each concern adds to the risk, and the words behind each finding.

    INPUT is a file (HTML, PDF, Markdown or text), an http(s) address, or - for standard input.

    Exits 0 whatever the verdict, and 2 if the input could not be opened or the label is unknown.
    """
    if sum(choice is not None for choice in (source, clause, strongest)) + list_labels != 1:
        raise click.UsageError("Give exactly one of INPUT, --clause, --strongest and --labels.")
    if label is not None and source is None and clause is None:
        raise click.UsageError("--label goes with an INPUT or --clause.")

    from smallprint.analysis import Scanner
    from smallprint.cli.explaining import Explainer

    explainer = Explainer(Scanner(models), as_json=as_json)
    if source is not None:
        explainer.document(source, label, threshold, everything=everything)
    elif clause is not None:
        explainer.clause(clause, label)
    elif strongest is not None:
        explainer.strongest(strongest, count)
    else:
        explainer.labels()
