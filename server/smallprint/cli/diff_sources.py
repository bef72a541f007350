"""Reads the two arguments of `smallprint diff`, and compares them."""

from pathlib import Path

import click

from smallprint.analysis import Scanner
from smallprint.analysis.changes import Comparer
from smallprint.cli.inputs import read_input
from smallprint.comparison import Comparison
from smallprint.sides import blaming


def compare_sources(before: str, after: str, models: Path | None) -> Comparison:
    with blaming("before"):
        first = read_input(before)
    with blaming("after"):
        second = read_input(after)
    sources = (click.format_filename(before), click.format_filename(after))
    return Comparer(Scanner(models), models).compare(first, second, sources=sources)
