"""Accuracy on single clauses: UNFAIR-ToS, ToS;DR's quotes and our own labels."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from smallprint.analysis import Scanner
from smallprint.analysis.catalogue import CATALOGUE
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
class Concerns:
    """A row for each model-labelled clause and a column for each of the catalogue's labels."""

    targets: np.ndarray
    confidences: np.ndarray
    found: np.ndarray

    def table(self) -> list[tuple[str, int, float, float]]:
        """Each label's count of true clauses, precision and recall."""
        true, fired = self.targets == 1, self.found & ~np.isnan(self.targets)
        right = (true & fired).sum(axis=0)
        with np.errstate(invalid="ignore"):
            return list(
                zip(
                    CATALOGUE.labels, true.sum(axis=0), right / fired.sum(axis=0), right / true.sum(axis=0), strict=True
                )
            )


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


def concern_results(scanner: Scanner, data: Path, folder: Path, split: str) -> Concerns:
    rows = [row for row in examples.mined(data, folder) if row.split == split]
    count = len(CATALOGUE.labels)
    confidences = scanner.scorer.confidences([row.text for row in rows])[:, :count]
    thresholds = [scanner.config.thresholds.get(label, np.inf) for label in CATALOGUE.labels]
    targets = np.array([labelled_example(row).targets[:count] for row in rows]).reshape(-1, count)
    return Concerns(targets, confidences, confidences >= thresholds)
