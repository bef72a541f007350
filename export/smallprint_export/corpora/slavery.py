"""Modern slavery statements: whole ones without labels, and Project AIMS's sentences with experts' labels."""

from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from zlib import crc32

from smallprint_export.corpora import rows

_CRITERIA = {"risk_description": "risks", "risk_mitigation": "mitigation"}
_TEST_ONE_IN = 4


@dataclass(frozen=True)
class ExpertStatement:
    id: str
    sentences: list[str]
    criteria: list[frozenset[str]]  # for each sentence

    @property
    def split(self) -> str:
        return "train" if crc32(self.id.encode()) % _TEST_ONE_IN else "test"


def is_present(data: Path) -> bool:
    return (data / "slavery").is_dir()


def texts(data: Path) -> dict[str, str]:
    return {row["id"]: row["text"] for row in rows(data / "slavery" / "statements_unlabelled.jsonl.xz")}


def expert_statements(data: Path, split: str) -> list[ExpertStatement]:
    ordered = sorted(
        rows(data / "slavery" / "aims_sentences.jsonl.xz"), key=lambda row: (row["statement_id"], row["position"])
    )
    statements = []
    for name, group in groupby(ordered, lambda row: row["statement_id"]):
        sentences = list(group)
        criteria = [frozenset(_CRITERIA.get(label, label) for label in row["labels"]) for row in sentences]
        statements.append(ExpertStatement(name, [row["text"] for row in sentences], criteria))
    return [statement for statement in statements if statement.split == split]
