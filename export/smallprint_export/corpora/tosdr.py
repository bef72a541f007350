"""Terms of Service; Didn't Read: quotes with their cases, and graded services."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from smallprint_export.corpora import rows

RATINGS = ("good", "neutral", "risky")
_SHORTEST_DOCUMENT = 2000


@dataclass(frozen=True)
class Case:
    id: int
    topic: str | None
    rating: str
    is_serious: bool  # a blocker, or bad with a weight of 50 or more


@dataclass(frozen=True)
class Quote:
    text: str
    case: Case
    split: str
    service: str
    document: str
    span: tuple[int, int] | None


@dataclass(frozen=True)
class GradedService:
    id: str
    split: str
    grade: str
    documents: dict[str, str]


def cases(data: Path) -> dict[int, Case]:
    return {
        row["id"]: Case(
            row["id"],
            None if row["topic"] == "[Deprecated]" else row["topic"],
            row["rating"] if row["rating"] in RATINGS else "risky",
            row["rating"] == "blocker" or (row["rating"] == "bad" and row["weight"] >= 50),
        )
        for row in rows(data / "tosdr/cases.jsonl")
    }


def quotes(data: Path, split: str) -> list[Quote]:
    by_id = cases(data)
    return [
        Quote(
            " ".join(row["quote"].split()),
            by_id[row["case_id"]],
            split,
            row["service_id"],
            row["document_id"],
            None if row["start"] is None else (row["start"], row["end"]),
        )
        for row in rows(data / "tosdr/points.jsonl.xz")
        if (row["status"], row["lang"], row["split"]) == ("approved", "en", split)
    ]


def verdict_set(data: Path, *splits: str) -> list[GradedService]:
    """The fully reviewed services, each with its English documents of any length worth reading."""
    documents: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows(data / "tosdr/documents.jsonl.xz"):
        if row["lang"] == "en" and len(row["text"]) > _SHORTEST_DOCUMENT:
            documents[row["service_id"]][row["id"]] = row["text"]
    return [
        GradedService(row["id"], row["split"], row["grade"], documents[row["id"]])
        for row in rows(data / "tosdr/services.jsonl.xz")
        if row["verdict_set"] and row["split"] in splits and documents[row["id"]]
    ]
