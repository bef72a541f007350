"""APP-350: the privacy policies of Android apps, with a lawyer's labels on each paragraph."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from smallprint.reading.document import Document, Paragraph
from smallprint_export.corpora import rows

Claims = frozenset[tuple[str, bool]]  # practice, and whether it is performed

_SPLITS = {"TRAINING": "train", "VALIDATION": "dev", "TEST": "test"}


@dataclass(frozen=True)
class Policy:
    split: str
    document: Document
    segments: list[Claims]  # one for each paragraph
    sentences: list[dict[str, Claims]]  # the marked sentences of each paragraph

    @property
    def claims(self) -> Claims:
        return frozenset().union(*self.segments)


def policies(data: Path) -> list[Policy]:
    segments = sorted(
        rows(data / "app350" / "segments.jsonl.xz"), key=lambda row: (row["policy_id"], row["segment_id"])
    )
    return [_policy(list(group)) for _, group in groupby(segments, key=lambda row: row["policy_id"])]


def _policy(segments: list[dict[str, Any]]) -> Policy:
    paragraphs, start = [], 0
    for segment in segments:
        paragraphs.append(Paragraph(segment["text"], start))
        start += len(segment["text"]) + 1
    return Policy(
        _SPLITS[segments[0]["split"]],
        Document("\n".join(paragraph.text for paragraph in paragraphs), tuple(paragraphs)),
        [_claims(segment) for segment in segments],
        [{sentence["text"]: _claims(sentence) for sentence in segment["sentences"]} for segment in segments],
    )


def _claims(labelled: dict[str, Any]) -> Claims:
    return frozenset((label["practice"], label["modality"] == "PERFORMED") for label in labelled["annotations"])
