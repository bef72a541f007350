"""The whole documents that mined labels point into, by id."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from smallprint.reading.clauses import split_clauses
from smallprint.reading.document import Clause
from smallprint_export.corpora import rows
from smallprint_export.corpora.crawled import crawled_document

_MARKDOWN = re.compile(r"\]\([^)\n]*\)|!?\[|\*\*|__|\\|^#+ |^[-=]{3,}$|\||(?<!\w)_|_(?!\w)", re.MULTILINE)


@dataclass(frozen=True)
class Source:
    id: str
    service: str
    split: str
    text: str

    def clauses(self) -> list[Clause]:
        return split_clauses(crawled_document(self.text))


def sources(data: Path) -> Iterator[Source]:
    for row in rows(data / "tosdr/documents.jsonl.xz"):
        if row["lang"] == "en":
            yield Source(f"tosdr/{row['id']}", row["service"], row["split"], row["text"])
    for folder, column in (("terms", "clean_file"), ("versions", "after_file")):
        index = data / "pages" / folder / "index.jsonl"
        for row in rows(index) if index.exists() else ():
            if row["language"] == "en" and row[column]:
                markdown = (index.parent / row[column]).read_text(encoding="utf-8")
                blanked = _MARKDOWN.sub(lambda markup: " " * len(markup.group()), markdown)
                yield Source(f"pages/{folder}/{row[column]}", row["service"], row["split"], blanked)
