"""The columns that every stage of the model gives: labels, unfair categories, topics, ratings."""

from dataclasses import dataclass
from pathlib import Path

from smallprint.analysis.catalogue import CATALOGUE
from smallprint_export.corpora import tosdr
from smallprint_export.corpora.claudette import CATEGORIES

UNFAIR = [f"unfair:{category}" for category in CATEGORIES]
LABELS = [*CATALOGUE.labels, *UNFAIR]


@dataclass(frozen=True)
class Outputs:
    topics: list[str]
    cases: list[int]  # only trained on: telling near cases apart sharpens topics and ratings

    @classmethod
    def of(cls, data: Path) -> "Outputs":
        cases = tosdr.cases(data)
        return cls(sorted({case.topic for case in cases.values() if case.topic}), sorted(cases))

    @property
    def sizes(self) -> list[int]:
        return [len(LABELS), len(self.topics), len(tosdr.RATINGS), len(self.cases)]
