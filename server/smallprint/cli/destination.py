"""Where a command writes a format: standard output, or a file that appears whole or not at all."""

import io
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TextIO

import click

from smallprint.cli.inputs import STDIN
from smallprint.errors import SmallprintError


@contextmanager
def destination(path: Path | None, inputs: Iterable[str]) -> Iterator[TextIO]:
    """Gives a stream that is UTF-8 and leaves line ends alone, whatever the console's habits."""
    try:
        if path is None:
            if isinstance(sys.stdout, io.TextIOWrapper):
                sys.stdout.reconfigure(encoding="utf-8", newline="")
            yield sys.stdout
        else:
            _spare(inputs, path)
            with _draft_of(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
                yield stream
    except BrokenPipeError:
        raise
    except OSError as error:
        name = click.format_filename(path or "The output")
        raise SmallprintError(f"{name} cannot be written: {error.strerror}.") from None


def _spare(inputs: Iterable[str], path: Path) -> None:
    for source in inputs:
        with suppress(OSError):  # an address, or a file that is not there
            if os.path.samestat(os.fstat(0) if source == STDIN else Path(source).stat(), path.stat()):
                raise SmallprintError(f"{click.format_filename(path)} is one of the inputs. Choose another --output.")


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    if path.exists() and not path.is_file():  # a device or a pipe must not be replaced
        yield path
        return
    path = Path(os.path.realpath(path))
    with TemporaryDirectory(prefix=".smallprint-", dir=path.parent) as folder:
        draft = Path(folder, "draft")
        yield draft
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
