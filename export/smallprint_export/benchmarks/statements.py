"""Every unlabelled modern slavery statement through one `smallprint scan` command."""

import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

import click
import msgspec

from smallprint.report import Kind, Report
from smallprint_export.corpora import rows

_TARGET_SECONDS = 60


@click.command("statements")
@click.option("--data", required=True, type=click.Path(exists=True, file_okay=False, path_type=Path))
def command(data: Path) -> None:
    """Time a scan of the unlabelled modern slavery statements, and count its answers."""
    with tempfile.TemporaryDirectory() as folder:
        texts = [row["text"] for row in rows(data / "slavery/statements_unlabelled.jsonl.xz")]
        for number, text in enumerate(texts):
            Path(folder, f"{number:04}.txt").write_text(text, encoding="utf-8")
        started, before = time.perf_counter(), os.times()
        scan = subprocess.run(
            [sys.executable, "-m", "smallprint", "scan", "--json", folder], capture_output=True, check=False
        )
        seconds, after = time.perf_counter() - started, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    lines = [msgspec.json.decode(line) for line in scan.stdout.splitlines()]
    reports = [msgspec.convert(line, Report) for line in lines if "error" not in line]
    click.echo(f"{len(texts)} files in {seconds:.1f} s (target: under {_TARGET_SECONDS}), {cpu:.1f} s of CPU")
    click.echo(f"crashes and errors: {len(texts) - len(reports)}; exit status {scan.returncode}")
    _describe(reports)
    if scan.returncode:
        raise click.ClickException(f"The scan failed. {scan.stderr.decode(errors='replace')[-2000:]}")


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
