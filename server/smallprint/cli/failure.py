"""Turns Smallprint's own errors into one line on stderr and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

import click

from smallprint.errors import SmallprintError


@contextmanager
def plain_errors(exit_code: int = 1) -> Iterator[None]:
    try:
        yield
    except SmallprintError as error:
        click.echo(f"Error: {error}", err=True)
        raise SystemExit(exit_code) from None
