"""What the arguments of `smallprint scan` stand for, and the outcome of scanning one of them."""

import os
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
from msgspec import Struct

from smallprint.analysis import Scanner
from smallprint.errors import InputError, ModelError
from smallprint.reading import Page
from smallprint.report import Report
from smallprint.sources import read_source, read_stream

STDIN = "-"
SUFFIXES = (".html", ".htm", ".xhtml", ".pdf", ".md", ".markdown", ".txt")


class Failure(Struct, frozen=True):
    """An input that could not be opened or parsed."""

    source: str
    error: str


class Options(Struct, frozen=True):
    models: Path | None
    threshold: float
    clauses: bool
    as_statement: bool = False


def expand(arguments: Iterable[str]) -> Iterator[str | Failure]:
    """Replaces each folder with the documents under it, by name. One without any fails: it must not pass unread."""
    for argument in arguments:
        if argument == STDIN or not os.path.isdir(argument):  # noqa: PTH112 (Path.is_dir raises on a long URL)
            yield argument
        elif documents := list(_documents_in(argument)):
            yield from documents
        else:
            yield Failure(click.format_filename(argument), f"The folder holds no {', '.join(SUFFIXES)} file.")


def _documents_in(folder: str) -> Iterator[str | Failure]:
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        yield Failure(click.format_filename(folder), f"The folder cannot be opened: {error.strerror}.")
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir(follow_symlinks=False):
            yield from _documents_in(entry.path)
        elif entry.name.lower().endswith(SUFFIXES):
            # Opening a pipe would wait for ever. A broken link goes on, to be named as missing.
            is_special = os.path.exists(entry) and not os.path.isfile(entry)  # noqa: PTH110, PTH113 (Path's raise)
            yield Failure(name_of(entry.path), "It is not an ordinary file.") if is_special else entry.path


def read_input(argument: str) -> Page:
    return read_stream(sys.stdin.buffer, STDIN) if argument == STDIN else read_source(argument)


def name_of(item: str | Failure) -> str:
    return item.source if isinstance(item, Failure) else click.format_filename(item)


def scan_input(scanner: Scanner, item: str | Failure, options: Options) -> Report | Failure:
    if isinstance(item, Failure):
        return item
    source = name_of(item)
    try:
        page = read_input(item)
        return scanner.scan(
            page, source=source, threshold=options.threshold, clauses=options.clauses, as_statement=options.as_statement
        )
    except Exception as error:
        return failure_of(source, error)


def failure_of(source: str, error: Exception) -> Failure:
    """One odd file must not cost the thousands after it. Only a broken model, which would fail them all, is raised."""
    if isinstance(error, ModelError):
        raise error
    if isinstance(error, InputError):
        return Failure(source, str(error))
    return Failure(source, f"Smallprint hit a fault of its own ({type(error).__name__}: {error}).")
