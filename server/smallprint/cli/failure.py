"""Turns Smallprint's own errors into one line on stderr and an exit code."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import click

from smallprint.errors import SmallprintError

FAILED = 1  # a check or the condition of --fail-on
UNREADABLE = 2
_INTERRUPTED = 130  # as a shell reports SIGINT and SIGPIPE, so that neither is mistaken for a verdict
_PIPE_CLOSED = 141


@contextmanager
def plain_errors(exit_code: int = FAILED) -> Iterator[None]:
    try:
        yield
    except SmallprintError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(exit_code) from None


@contextmanager
def quiet_exits() -> Iterator[None]:
    """Ends without a word on Ctrl+C, or when the reader of the output has gone."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains as it flushes on exit
        sys.exit(_PIPE_CLOSED)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
