"""Accuracy on whole services of ToS;DR's verdict set: what is highlighted, and the verdict."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from rich.progress import track
from sklearn.metrics import roc_auc_score

from smallprint.analysis import Scanner
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.scanner import reading_of
from smallprint.report import Stance, Verdict
from smallprint_export.corpora import tosdr
from smallprint_export.corpora.crawled import crawled_document
from smallprint_export.evaluation.figures import Figure, figure, share
from smallprint_export.training.page_risk import BAD_GRADES, GOOD_GRADES


@dataclass(frozen=True)
class Outcome:
    grade: str
    risk: float
    warned: bool
    characters: int
    painted: int
    serious_points: int
    overlapped: int


def service_outcomes(scanner: Scanner, data: Path, split: str) -> list[Outcome]:
    points = [
        (quote.document, quote.span) for quote in tosdr.quotes(data, split) if quote.case.is_serious and quote.span
    ]
    outcomes = []
    for service in track(tosdr.verdict_set(data, split), "graded services", transient=True):
        findings = {name: scanner.findings(crawled_document(text)) for name, text in service.documents.items()}
        judgement = scanner.judge([reading_of(found) for found in findings.values()])
        painted = {
            (name, f.start, f.end)
            for name, found in findings.items()
            for f in found
            if CATALOGUE.concerns[f.concern].is_painted
        }
        overlaps = [
            any(f.stance is Stance.RISK and f.start < end and start < f.end for f in findings[name])
            for name, (start, end) in points
            if name in findings
        ]
        outcomes.append(
            Outcome(
                grade=service.grade,
                risk=judgement.risk or 0.0,
                warned=judgement.verdict is Verdict.WARNING,
                characters=sum(map(len, service.documents.values())),
                painted=sum(end - start for _, start, end in painted),
                serious_points=len(overlaps),
                overlapped=sum(overlaps),
            )
        )
    return outcomes


def graded(outcomes: list[Outcome]) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Which of the A/B and D/E services are D/E, and the scores that try to tell."""
    chosen = [outcome for outcome in outcomes if outcome.grade in (*GOOD_GRADES, *BAD_GRADES)]
    scores = {"risk": np.array([o.risk for o in chosen]), "length alone": np.array([o.characters for o in chosen])}
    return np.array([outcome.grade in BAD_GRADES for outcome in chosen]), scores


def service_figures(outcomes: list[Outcome]) -> list[Figure]:
    each = range(len(outcomes))
    is_bad, scores = graded(outcomes)
    bad, good = (np.array([o.grade in grades for o in outcomes]) for grades in (BAD_GRADES, GOOD_GRADES))
    warned = np.array([outcome.warned for outcome in outcomes])

    def auc(name: str) -> Figure:
        def measure(rows: np.ndarray) -> float:
            return float(roc_auc_score(is_bad[rows], scores[name][rows])) if len(set(is_bad[rows])) > 1 else np.nan

        return figure(f"A/B against D/E, AUC of {name}", measure, range(len(is_bad)))

    return [
        share(
            "Serious points that a risk finding overlaps",
            [o.overlapped for o in outcomes],
            [o.serious_points for o in outcomes],
            each,
        ),
        share(
            "Text under severe and serious findings",
            [o.painted for o in outcomes],
            [o.characters for o in outcomes],
            each,
        ),
        *map(auc, scores),
        share("D/E warned", (bad & warned).tolist(), bad.tolist(), each),
        share("A/B cleared", (good & ~warned).tolist(), good.tolist(), each),
    ]
