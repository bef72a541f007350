"""`smallprint scan --wikirate`."""

import sys
from contextlib import closing, nullcontext
from functools import partial
from pathlib import Path

import click
from msgspec.structs import asdict

from smallprint.analysis import Scanner
from smallprint.cli.batch import scan_each
from smallprint.cli.destination import destination
from smallprint.cli.inputs import STDIN, Failure, failure_of
from smallprint.cli.output import complain, progress_bar
from smallprint.errors import InputError, SmallprintError
from smallprint.reading import read_text
from smallprint.sharing.spreadsheet import start_csv
from smallprint.sharing.wikirate import ImportRow, import_row, is_link
from smallprint.sharing.wikirate_sheet import MAX_SHEET_BYTES, BadRow, Entry, read_sheet
from smallprint.sources import read_source


def write_import_file(sheet: str, path: Path | None, models: Path | None) -> int:
    """Writes a row for each statement that `sheet` lists, reports the others, and returns how many those were."""
    entries = _entries_of(sheet)
    folder = Path(sheet).parent
    files = [str(folder / entry.address) for entry in entries if isinstance(entry, Entry) and entry.address]
    written = unsourced = 0
    with destination(path, [sheet, *files]) as stream:
        write_row = start_csv(stream, ImportRow.__struct_fields__, byte_order_mark=False)
        outcomes = scan_each(partial(_answer, folder=folder), entries, _name_of, models)
        with progress_bar(len(entries)) as step, closing(outcomes):
            for outcome in outcomes:
                with step():
                    if isinstance(outcome, Failure):
                        complain(outcome)
                    else:
                        write_row(asdict(outcome))
                        written += 1
                        unsourced += not is_link(outcome.source)
        if path and not written:  # a wrong list must not cost an earlier file
            raise SmallprintError(f"No row could be answered, so {click.format_filename(path)} was not written.")

    if path or written < len(entries):
        click.echo(f"{written} of {len(entries)} rows answered.", err=True)
    if unsourced:
        click.echo(f"No web address as source in {unsourced} of the answers: WikiRate will ask for one.", err=True)
    return len(entries) - written


def _entries_of(sheet: str) -> list[Entry | BadRow]:
    name = "Standard input" if sheet == STDIN else click.format_filename(sheet)
    try:
        with nullcontext(sys.stdin.buffer) if sheet == STDIN else Path(sheet).open("rb") as stream:
            entries = list(read_sheet(stream.read(MAX_SHEET_BYTES + 1)))
    except OSError as error:
        raise InputError(f"{name} cannot be opened: {error.strerror}.") from None
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    if not entries:
        raise InputError(f"{name} has no row under its header.")
    return entries


def _answer(scanner: Scanner, entry: Entry | BadRow, folder: Path) -> ImportRow | Failure:
    if isinstance(entry, BadRow):
        return Failure(_name_of(entry), entry.error)
    try:
        if entry.text:
            page = read_text(entry.text)
        else:
            page = read_source(entry.address if is_link(entry.address) else folder / entry.address)
        return import_row(entry.subject, scanner.scan(page, source=entry.subject.source, as_statement=True))
    except Exception as error:
        return failure_of(_name_of(entry), error)


def _name_of(entry: Entry | BadRow) -> str:
    if isinstance(entry, BadRow):
        about = entry.company
    else:
        about = entry.subject.company if entry.text else f"{entry.subject.company}, {entry.address}"
    return f"Row {entry.number} ({about[:200]})" if about else f"Row {entry.number}"
