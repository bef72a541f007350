"""Opens what a user names: a file, an address or a stream."""

import os
import re
from pathlib import Path
from typing import BinaryIO

from smallprint.errors import InputError
from smallprint.reading import MAX_BYTES, Page, read_file, read_url

_LIKE_AN_ADDRESS = re.compile(r"\w+://|www\.|[\w.-]+\.(?:[a-z]{2,}/|(?:com|org|net)$)", re.IGNORECASE)


def read_source(source: str | Path) -> Page:
    if isinstance(source, str) and source.lower().startswith(("http://", "https://")):
        return read_url(source)
    try:
        with Path(source).open("rb") as stream:
            return read_stream(stream, str(source))
    except FileNotFoundError:
        hint = " An address must begin with http:// or https://." if _LIKE_AN_ADDRESS.match(str(source)) else ""
        raise InputError(f"There is no such file.{hint}") from None
    except OSError as error:
        if os.path.isdir(source):  # noqa: PTH112 (Path.is_dir raises on a long name)
            raise InputError("It is a folder. Name one file in it.") from None
        raise InputError(f"The file cannot be opened: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str) -> Page:
    # One byte past the limit is enough to refuse a stream of any length.
    return read_file(stream.read(MAX_BYTES + 1), name)
