"""Accuracy on single clauses: UNFAIR-ToS, ToS;DR's quotes and our own labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smallprint.analysis import Scanner
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.reading import build_document, read_text
from smallprint_export import examples
from smallprint_export.corpora import claudette, tosdr
from smallprint_export.evaluation.figures import Figure, figure, macro_f1, share
from smallprint_export.training.dataset import labelled_example


@dataclass(frozen=True)
class Topics:
    figures: list[Figure]
    wanted: list[str]
    found: list[str]


@dataclass(frozen=True)
class Scores:
    right: int
    fired: int
    true: int

    @classmethod
    def of(cls, true: np.ndarray, fired: np.ndarray) -> "Scores":
        return cls(int((true & fired).sum()), int(fired.sum()), int(true.sum()))

    def __str__(self) -> str:
        """Precision and recall, as two cells of a Markdown table."""
        return " | ".join(f"{self.right / total:.0%} of {total}" if total else "-" for total in (self.fired, self.true))


@dataclass(frozen=True)
class Concerns:
    """A row for each model-labelled clause and a column for each of the catalogue's labels."""

    targets: np.ndarray
    confidences: np.ndarray
    found: np.ndarray
    pages: np.ndarray

    def scores(self, label: str) -> Scores:
        targets, found = (table[:, CATALOGUE.labels.index(label)] for table in (self.targets, self.found))
        return Scores.of(targets == 1, found & ~np.isnan(targets))

    def page_scores(self, label: str) -> Scores:
        """A page is right if it has the concern anywhere. One with only doubtful clauses is left out."""
        has, fires, doubtful = self._pages(label)
        for risk in CATALOGUE.concerns[label].against:
            has_risk, risk_fires, _ = self._pages(risk)
            has, fires = has - has_risk, fires - risk_fires
        pages = sorted((has | fires) - (doubtful - has))
        return Scores.of(np.isin(pages, list(has)), np.isin(pages, list(fires)))

    def _pages(self, label: str) -> list[set[str]]:
        targets, found = (table[:, CATALOGUE.labels.index(label)] for table in (self.targets, self.found))
        return [set(self.pages[rows]) for rows in (targets == 1, found, np.isnan(targets))]


def unfair_figures(scanner: Scanner, data: Path, split: str) -> list[Figure]:
    """LexGLUE's metric, which adds a ninth column for "no label"."""
    sentences = claudette.unfair_tos(data, split)
    labels = [f"unfair:{category}" for category in claudette.CATEGORIES]
    confidences = scanner.scorer.confidences([sentence.text for sentence in sentences])
    flagged = confidences[:, [scanner.scorer.labels.index(label) for label in labels]] >= [
        scanner.config.thresholds[label] for label in labels
    ]
    marked = np.array([[category in sentence.labels for category in claudette.CATEGORIES] for sentence in sentences])
    wanted, found = (np.column_stack([table, ~table.any(axis=1)]) for table in (marked, flagged))
    each = range(len(sentences))
    return [
        figure("UNFAIR-ToS macro-F1", lambda rows: macro_f1(wanted[rows], found[rows]), each),
        figure(
            "UNFAIR-ToS micro-F1", lambda rows: macro_f1(wanted[rows].reshape(-1, 1), found[rows].reshape(-1, 1)), each
        ),
    ]


def topic_results(scanner: Scanner, data: Path, split: str) -> Topics:
    quotes = tosdr.quotes(data, split)
    topics, ratings = zip(*scanner.scorer.subjects([quote.text for quote in quotes]), strict=True)
    services = [quote.service for quote in quotes]
    pairs = [(quote.case.topic, topic) for quote, topic in zip(quotes, topics, strict=True)]
    wanted, found = (
        np.array(column)[:, None] == tosdr.RATINGS for column in ([q.case.rating for q in quotes], ratings)
    )
    return Topics(
        [
            share("ToS;DR topic accuracy", [a == b for a, b in pairs], [a is not None for a, _ in pairs], services),
            figure("ToS;DR good/neutral/risky macro-F1", lambda rows: macro_f1(wanted[rows], found[rows]), services),
        ],
        [a for a, _ in pairs if a],
        [b for a, b in pairs if a],
    )


def pair_figures(scanner: Scanner, folder: Path) -> list[Figure]:
    """A twin counts as flagged if anything in it is painted, whichever concern that is."""
    pairs = list(examples.pairs(folder))

    def painted(text: str) -> set[str]:
        found = scanner.findings(build_document(read_text(text)))
        return {finding.concern for finding in found if CATALOGUE.concerns[finding.concern].is_painted}

    outcomes = {
        "Fresh risky clauses found": [concern in painted(risky) for concern, risky, _ in pairs],
        "Their harmless twins flagged": [bool(painted(twin)) for *_, twin in pairs],
    }
    return [share(name, hits, [1] * len(hits), range(len(hits))) for name, hits in outcomes.items() if hits]


def concern_results(scanner: Scanner, data: Path, folder: Path, split: str) -> Concerns:
    rows = [row for row in examples.mined(data, folder) if row.split == split]
    count = len(CATALOGUE.labels)
    confidences = scanner.scorer.confidences([row.text for row in rows])[:, :count]
    thresholds = [scanner.config.thresholds.get(label, np.inf) for label in CATALOGUE.labels]
    targets = np.array([labelled_example(row).targets[:count] for row in rows]).reshape(-1, count)
    return Concerns(targets, confidences, confidences >= thresholds, np.array([row.source for row in rows]))
