"""Writes outcomes as they come: reports to stdout; failures and progress to stderr."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

import click
import msgspec
from rich.console import Console
from rich.text import Text

from smallprint.cli import summary
from smallprint.cli.inputs import Failure
from smallprint.report import Report, Verdict

_MAX_WIDTH = 100  # longer lines are hard to read


class JsonOutput:
    def show(self, outcome: Report | Failure) -> None:
        # ASCII only: some readers split lines at U+2028, and terminals act on C1 controls.
        click.echo(json.dumps(msgspec.to_builtins(outcome)))

    def finish(self, verdicts: Counter[Verdict], failures: int) -> None:
        """Each line stands alone, so there is no tally."""


class ReadableOutput:
    def __init__(self, *, brief: bool, everything: bool, many: bool) -> None:
        self._brief = brief
        self._everything = everything
        self._many = many
        self._console = Console()
        self._width = min(self._console.width, _MAX_WIDTH)

    def show(self, outcome: Report | Failure) -> None:
        if isinstance(outcome, Failure):
            Console(stderr=True).print(summary.failure(outcome.source, outcome.error), soft_wrap=True)
        elif self._brief:
            self._print([summary.one_line(outcome)])
        else:
            rule = [Text("─" * self._width, "dim")] if self._many else []
            rows = [*rule, *self._wrap(summary.describe(outcome, everything=self._everything)), Text()]
            if self._console.is_terminal and len(rows) + 2 > self._console.height and not self._many:
                rows += self._wrap(summary.banner(outcome))  # the first has scrolled out of sight
            self._print(rows)

    def finish(self, verdicts: Counter[Verdict], failures: int) -> None:
        if verdicts:
            lines = [summary.tally(verdicts, failures)] if self._many else []
            self._print(self._wrap([*lines, summary.NOT_LEGAL_ADVICE]))

    def _wrap(self, lines: Iterable[summary.Line]) -> Iterator[Text]:
        for line in lines:
            margin = line.margin
            for row in line.text.wrap(self._console, max(self._width - margin.cell_len, 20)):
                row.rstrip()
                yield Text.assemble(margin, row)
                margin = Text(" " * margin.cell_len)

    def _print(self, rows: Iterable[Text]) -> None:
        # Written by click, since rich would answer a closed pipe by exiting 1, which here means a warning.
        with self._console.capture() as capture:
            self._console.print(Text("\n").join(rows), soft_wrap=True)
        click.echo(capture.get(), nl=False, color=True)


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
