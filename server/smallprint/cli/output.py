"""Writes outcomes as they come: reports to their destination; failures and progress to stderr."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TextIO

import click
import msgspec
from rich.console import Console
from rich.text import Text

from smallprint.cli import summary
from smallprint.cli.inputs import Failure
from smallprint.report import Report, Verdict
from smallprint.sharing.csv_summary import COLUMNS, summary_row
from smallprint.sharing.spreadsheet import start_csv

_MAX_WIDTH = 100  # longer lines are hard to read


def echo_json(content: object, stream: TextIO | None = None) -> None:
    # ASCII only: some readers split lines at U+2028, and terminals act on C1 controls.
    click.echo(json.dumps(msgspec.to_builtins(content)), stream)


class Terminal:
    def __init__(self) -> None:
        self._console = Console()
        self.width = min(self._console.width, _MAX_WIDTH)

    def would_scroll(self, rows: int) -> bool:
        return self._console.is_terminal and rows > self._console.height

    def print_lines(self, lines: Iterable[summary.Line]) -> None:
        self.print(self.wrap(lines))

    def wrap(self, lines: Iterable[summary.Line]) -> Iterator[Text]:
        for line in lines:
            margin = line.margin
            for row in line.text.wrap(self._console, max(self.width - margin.cell_len, 20)):
                row.rstrip()
                yield Text.assemble(margin, row)
                margin = Text(" " * margin.cell_len)

    def print(self, rows: Iterable[Text]) -> None:
        # Written by click, since rich would answer a closed pipe by exiting 1, which here means a warning.
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(rows), soft_wrap=True)
        click.echo(capture.get(), nl=False, color=True)


class Output:
    def show(self, outcome: Report | Failure) -> None:
        raise NotImplementedError

    def finish(self, verdicts: Counter[Verdict], failures: int) -> None:
        """Writes what has to wait for the last outcome."""


class JsonOutput(Output):
    def __init__(self, stream: TextIO | None = None) -> None:
        self._stream = stream

    def show(self, outcome: Report | Failure) -> None:
        echo_json(outcome, self._stream)


class CsvOutput(Output):
    def __init__(self, stream: TextIO) -> None:
        self._write_row = start_csv(stream, COLUMNS)

    def show(self, outcome: Report | Failure) -> None:
        self._write_row(msgspec.structs.asdict(outcome) if isinstance(outcome, Failure) else summary_row(outcome))


class HtmlOutput(Output):
    """Holds every report, since the file opens with a list of them."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._reports: list[Report] = []
        self._unread: list[tuple[str, str]] = []

    def show(self, outcome: Report | Failure) -> None:
        if isinstance(outcome, Failure):
            is_folder = os.path.isdir(outcome.source)  # noqa: PTH112 (Path.is_dir raises on a long URL)
            self._unread.append(("A folder" if is_folder else outcome.source, outcome.error))
        else:
            self._reports.append(outcome)

    def finish(self, verdicts: Counter[Verdict], failures: int) -> None:
        from smallprint.sharing.html_report import report_html

        click.echo(report_html(self._reports, self._unread), self._stream, nl=False)


FORMATS: dict[str, Callable[[TextIO], Output]] = {"json": JsonOutput, "csv": CsvOutput, "html": HtmlOutput}


class ReadableOutput(Output):
    def __init__(self, *, brief: bool, everything: bool, many: bool) -> None:
        self._brief = brief
        self._everything = everything
        self._many = many
        self._statements = 0
        self._terminal = Terminal()

    def show(self, outcome: Report | Failure) -> None:
        if isinstance(outcome, Failure):
            return
        self._statements += outcome.statement is not None
        if self._brief:
            self._terminal.print([summary.one_line(outcome)])
        else:
            rule = [Text("─" * self._terminal.width, "dim")] if self._many else []
            rows = [*rule, *self._terminal.wrap(summary.describe(outcome, everything=self._everything)), Text()]
            if self._terminal.would_scroll(len(rows) + 2) and not self._many:
                rows += self._terminal.wrap(summary.banner(outcome))  # the first has scrolled out of sight
            self._terminal.print(rows)

    def finish(self, verdicts: Counter[Verdict], failures: int) -> None:
        if verdicts:
            lines = [summary.tally(verdicts, failures, self._statements)] if self._many else []
            self._terminal.print_lines([*lines, summary.NOT_LEGAL_ADVICE])


def complain(failure: Failure) -> None:
    Console(stderr=True).print(summary.failure(failure.source, failure.error), soft_wrap=True)


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[], AbstractContextManager[None]]]:
    """Gives `step`, which counts one input and keeps the bar out of the way of what is printed inside it."""
    if total < 2 or not sys.stderr.isatty():
        yield nullcontext
        return

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Scanning", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False, redirect_stderr=False) as progress:
        task = progress.add_task("", total=total)

        @contextmanager
        def step() -> Iterator[None]:
            progress.advance(task)
            progress.stop()
            yield
            progress.start()

        yield step
