"""Whole pages of each kind, from the corpora and of our own writing. Any corpus may be absent."""

import re
import zlib
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from smallprint.errors import InputError
from smallprint.reading import Page, read_file, read_markdown, read_text
from smallprint.report import Kind
from smallprint_export.corpora import rows

_TOSDR_NAMES = {
    Kind.PRIVACY: re.compile(r"privacy|cookie|data (policy|protection)", re.IGNORECASE),
    Kind.TERMS: re.compile(r"terms|conditions|agreement|eula|(use|refund) policy|guidelines|rules", re.IGNORECASE),
}
_SHORTEST_CRAWL = 1500  # shorter ones are often an error page or a hub
_WIKIPEDIA_SENTENCES = 3


class Sample(NamedTuple):
    source: str
    kind: Kind
    page: Page


def samples(data: Path, split: str) -> Iterator[Sample]:
    yield from _tosdr(data, split)
    yield from _saved_pages(data, split)
    yield from _statements(data, split)
    yield from _wikipedia(data, split)
    yield from _written(split)


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    return rows(path) if path.exists() else iter(())


def _split_of(key: str) -> str:
    """For sources that come with no split."""
    return "test" if zlib.crc32(key.encode()) % 6 == 0 else "train"


def _tosdr(data: Path, split: str) -> Iterator[Sample]:
    for row in _rows(data / "tosdr/documents.jsonl.xz"):
        kinds = [kind for kind, name in _TOSDR_NAMES.items() if name.search(row["name"] or "")]
        if row["split"] == split and row["lang"] == "en" and len(kinds) == 1 and len(row["text"]) >= _SHORTEST_CRAWL:
            try:
                yield Sample("tosdr", kinds[0], read_text(row["text"]))
            except InputError:  # the crawler stored a few PDFs as if they were text
                continue


def _saved_pages(data: Path, split: str) -> Iterator[Sample]:
    for name in ("terms", "forms"):
        folder = data / "pages" / name
        for row in _rows(folder / "index.jsonl"):
            if row["split"] == split and row["language"] == "en":
                kind = Kind.OTHER if name == "forms" else Kind.PRIVACY if "Privacy" in row["type"] else Kind.TERMS
                source = "articles" if row.get("label") == "article" else name
                yield Sample(source, kind, read_file((folder / row["file"]).read_bytes(), row["file"]))


def _statements(data: Path, split: str) -> Iterator[Sample]:
    for row in _rows(data / "slavery/statements_unlabelled.jsonl.xz"):
        if _split_of(row.get("company") or row["id"]) == split and "slavery" in row["text"].lower():
            try:
                yield Sample("slavery", Kind.MODERN_SLAVERY, read_text(row["text"]))
            except InputError:  # a few extractions are garbage
                continue


def _wikipedia(data: Path, split: str) -> Iterator[Sample]:
    sentences = [row["text_en"] for row in _rows(data / "refresd/refresd.jsonl.xz") if _split_of(row["id"]) == split]
    for start in range(0, len(sentences), _WIKIPEDIA_SENTENCES):
        yield Sample("wikipedia", Kind.OTHER, read_text(" ".join(sentences[start : start + _WIKIPEDIA_SENTENCES])))


def _written(split: str) -> Iterator[Sample]:
    """Each file is named KIND-GENRE.md, and holds pages parted by a line of `===`."""
    for file in sorted(files("smallprint_export.kind").joinpath("written").iterdir(), key=lambda file: file.name):
        kind, _, genre = file.name.removesuffix(".md").partition("-")
        for text in file.read_text(encoding="utf-8").split("\n===\n"):
            if _split_of(text.strip()) == split:
                yield Sample(f"written {genre}", Kind(kind), read_markdown(text))
