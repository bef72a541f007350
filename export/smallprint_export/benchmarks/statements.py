"""Every unlabelled modern slavery statement through one `smallprint scan` command."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import msgspec

from smallprint.report import Kind, Report
from smallprint_export.benchmarks.folder import scan_folder
from smallprint_export.benchmarks.options import data_option
from smallprint_export.corpora import slavery

_TARGET_SECONDS = 60


@click.command("statements")
@data_option
def command(data: Path) -> None:
    """Time a scan of the unlabelled modern slavery statements, and count its answers."""
    texts = list(slavery.texts(data).values())
    scan = scan_folder(texts)
    click.echo(
        f"{len(texts)} files, with no crash or error, in {scan.seconds:.1f} s (target: under {_TARGET_SECONDS}), "
        f"{scan.cpu_seconds:.1f} s of CPU"
    )
    _describe(msgspec.convert(scan.reports, list[Report]))


def _describe(reports: Sequence[Report]) -> None:
    statements = [report.statement for report in reports if report.statement]
    answered = [statement for statement in statements if statement.options]
    click.echo(f"recognised as statements: {len(statements)}")
    click.echo(f"  refused for the quality of the text: {len(statements) - len(answered)}")
    click.echo(f"  answered: {len(answered)}, {sum(bool(s.problems) for s in answered)} of them with a problem named")
    _count("not recognised", (report.kind for report in reports if report.kind is not Kind.MODERN_SLAVERY))
    _count("problems", (problem.partition(". ")[0] for s in statements for problem in s.problems))
    _count("options", (option for statement in answered for option in statement.options))
    _count("criteria covered", (c.id for statement in answered for c in statement.criteria if c.evidence))


def _count(title: str, names: Iterable[str]) -> None:
    click.echo(f"{title}:")
    for name, count in Counter(names).most_common():
        click.echo(f"  {count:4}  {name}")
