"""Opens what a user names: a file, an address or a stream."""

from pathlib import Path
from typing import BinaryIO

from smallprint.errors import InputError
from smallprint.reading import MAX_BYTES, Page, read_file, read_url


def read_source(source: str | Path) -> Page:
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        return read_url(source)
    try:
        with Path(source).open("rb") as stream:
            return read_stream(stream, str(source))
    except FileNotFoundError:
        looks_like_address = "://" in str(source) or str(source).startswith("www.")
        hint = " An address must begin with http:// or https://." if looks_like_address else ""
        raise InputError(f"There is no such file.{hint}") from None
    except OSError as error:
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str) -> Page:
    # One byte past the limit is enough to refuse a stream of any length.
    return read_file(stream.read(MAX_BYTES + 1), name)
