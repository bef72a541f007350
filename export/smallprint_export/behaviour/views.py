"""A summary in the terminal and as a page."""

from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined
from rich import box
from rich.console import Console
from rich.table import Table

from smallprint_export.behaviour.cases import Type
from smallprint_export.behaviour.summary import Summary

_EXAMPLES_IN_TERMINAL = 3


class _Grid(NamedTuple):
    title: str
    columns: list[str]
    rows: list[list[str]]


def print_summary(summary: Summary, console: Console) -> None:
    for capability in summary.capabilities:
        if not capability.failures:
            continue
        # Neighbouring failures tend to share a template, so the examples are spread over the list.
        stride = max(1, len(capability.failures) // _EXAMPLES_IN_TERMINAL)
        console.print(f"Failing examples: {capability.name}", style="bold", markup=False, highlight=False)
        for failure in capability.failures[::stride][:_EXAMPLES_IN_TERMINAL]:
            console.out(f"  {failure.text!r}\n    {failure.observed}", highlight=False)
    for grid in _grids(summary):
        table = Table(*grid.columns, title=grid.title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False)
        for column in table.columns[1:]:
            column.no_wrap = True
        for row in grid.rows:
            table.add_row(*row)
        console.print(table, markup=False)
    console.out(_caption(summary), highlight=False)


def as_html(summary: Summary) -> str:
    source = Path(__file__).with_name("page.html").read_text(encoding="utf-8")
    template = Environment(autoescape=True, undefined=StrictUndefined).from_string(source)
    return template.render(caption=_caption(summary), grids=_grids(summary)[::-1], capabilities=summary.capabilities)


def _caption(summary: Summary) -> str:
    part = "the quick part" if summary.quick else "the full suite"
    return f"{summary.cases:,} cases ({part}, seed {summary.seed}) on model {summary.model}"


def _grids(summary: Summary) -> list[_Grid]:
    by_capability = [
        [row.name, *(str(row.all) if row.type is column else "" for column in Type)] for row in summary.capabilities
    ]
    by_measure = [
        [
            _title(row.name),
            str(row.all),
            str(row.test_half),
            f"{row.target:.0%}, {'met' if row.all.rate <= row.target else 'missed'}",
        ]
        for row in summary.measures
    ]
    return [
        _Grid("Failure rates by capability", ["Capability", *map(_title, Type)], by_capability),
        _Grid("Failure rates", ["Measure", "All cases", "Test half", "Target"], by_measure),
    ]


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize()
