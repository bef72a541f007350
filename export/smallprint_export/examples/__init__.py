"""Our own model-labelled examples. See README.md in this folder for the formats."""

import csv
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.reading.clauses import wording
from smallprint_export.corpora.sources import sources

FOLDER = Path(__file__).parent
_ONE_DEV_IN = 14  # real policies state some concerns too seldom to calibrate on


@dataclass(frozen=True)
class Labelled:
    text: str
    labels: frozenset[str]
    unsure: frozenset[str]
    round: int
    split: str = "train"
    source: str = ""


def written(folder: Path = FOLDER) -> Iterator[Labelled]:
    for file in sorted(folder.glob("round-*/written/*.txt")):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            labels, _, text = line.partition(" | ")
            split = "train" if zlib.crc32(text.encode()) % _ONE_DEV_IN else "dev"
            yield Labelled(text.replace(" >> ", " "), *_parse(labels.split(), file), _round(file.parents[1]), split)


def mined(data: Path, folder: Path = FOLDER) -> Iterator[Labelled]:
    """Resolves offsets through the corpora. Rows of documents that `data` lacks are passed over."""
    by_source: dict[str, list[tuple[Path, dict[str, str]]]] = defaultdict(list)
    for file in sorted(folder.glob("*/mined.tsv")):
        for row in csv.DictReader(file.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            by_source[row["source"]].append((file, row))
    for source in sources(data):
        if source.id not in by_source:
            continue
        clauses = source.clauses()
        for file, row in by_source[source.id]:
            start, end = int(row["start"]), int(row["end"])
            lead_in = next((clause.lead_in for clause in clauses if clause.end > start), "")
            text = " ".join(wording(source.text[start:end], lead_in).split())
            yield Labelled(text, *_parse(row["labels"].split(), file), _round(file.parent), row["split"], source.id)


def pairs(folder: Path = FOLDER) -> Iterator[list[str]]:
    """A concern, a clause that states it, and that clause's harmless twin."""
    for file in folder.glob("held-out/pairs.txt"):
        yield from (line.split(" | ") for line in file.read_text(encoding="utf-8").splitlines())


def _round(folder: Path) -> int:
    return 0 if folder.name == "held-out" else int(folder.name.removeprefix("round-"))


def _parse(marks: Iterable[str], file: Path) -> tuple[frozenset[str], frozenset[str]]:
    marked = set(marks) - {"-"}
    unsure = frozenset(mark.removesuffix("?") for mark in marked if mark.endswith("?"))
    labels = frozenset(mark for mark in marked if not mark.endswith("?"))
    if unknown := (labels | unsure) - set(CATALOGUE.labels):
        raise ValueError(f"{file} uses labels that the catalogue lacks: {', '.join(sorted(unknown))}")
    return labels, unsure
