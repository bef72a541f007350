"""Fits, on dev data, how each stage's logits become confidences and where a confidence becomes a finding."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import f1_score

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.inference.cascade import Graphs, Stage, blend, final_blend
from smallprint.inference.pieces import Pieces
from smallprint.inference.scorer import Matrix
from smallprint.report import Severity, Stance
from smallprint_export.examples import Labelled
from smallprint_export.training.outputs import LABELS, UNFAIR

_PRIOR_STRENGTH = np.array([30.0, 3.0])  # holds the scale and shift of a rare label near those of all labels
_LEAST_PRECISION = 0.7
_DECISIVE_PRECISION = 0.9
_ENOUGH_FINDINGS = 15

# The confidences that earn a closer reading, at the screen and after the first layers. These set the speed. Whatever
# may be painted gets the closest reading, since only that tells a harm from its denial.
_READ_ON = {
    "severe": ((0.01, 1), (0.03, 1)),
    "serious": ((0.04, 1), (0.13, 1)),
    "minor": ((0.15, 0.5), None),
    "unfair": ((0.1, 1), (0.2, 0.6)),
}


@dataclass(frozen=True)
class Logits:
    screen: Matrix
    early: Matrix
    late: Matrix

    @classmethod
    def of(cls, texts: Sequence[str], graphs: Graphs) -> "Logits":
        pieces = Pieces.of(texts, graphs.tokenizer)
        screen = graphs.screen(pieces.ids)
        early, late = graphs.encode_fully(pieces.ids)
        return cls(*map(pieces.strongest, (screen, blend(screen, early), final_blend(screen, late))))


def fit_stages(logits: Logits, targets: Matrix) -> tuple[Stage, Stage, Stage]:
    screen, early, late = (_fit_stage(values, targets) for values in (logits.screen, logits.early, logits.late))
    for label in LABELS:
        for stage, band in zip((screen, early), _READ_ON[_group(label)], strict=True):
            if band:
                stage.read_on[label] = band
    return screen, early, late


def fit_thresholds(confidences: Matrix, targets: Matrix) -> dict[str, float]:
    """A label that cannot be made precise enough gets no threshold, and is never reported."""
    unfair = _best_f1(confidences[:, -len(UNFAIR) :], targets[:, -len(UNFAIR) :])
    thresholds = dict.fromkeys(UNFAIR, unfair)
    for column, label in enumerate(CATALOGUE.labels):
        if (level := _precise_level(confidences[:, column], targets[:, column], *_aim(label))) is not None:
            thresholds[label] = level
    return thresholds


def fit_decisive(confidences: Matrix, rows: Sequence[Labelled], thresholds: dict[str, float]) -> dict[str, float]:
    """For each severe risk, the least confidence at which it is right on nine in ten of the pages where it fires."""
    decisive = {}
    for concern in CATALOGUE.concerns.values():
        if not (concern.is_painted and concern.severity is Severity.SEVERE and concern.id in thresholds):
            continue
        surest: dict[str, float] = defaultdict(float)
        for row, confidence in zip(rows, confidences[:, LABELS.index(concern.id)], strict=True):
            # The ToS;DR crawler cut sentences at semicolons. Live pages have no such tails without their subject.
            if row.source and concern.id not in row.unsure and not row.text[0].islower():
                surest[row.source] = max(surest[row.source], confidence)
        has_it = {row.source for row in rows if concern.id in row.labels}
        for level in np.arange(thresholds[concern.id], 0.96, 0.05):
            right = [source in has_it for source, confidence in surest.items() if confidence >= level]
            if right and np.mean(right) >= _DECISIVE_PRECISION:
                decisive[concern.id] = round(float(level), 2)
                break
    return decisive


def _group(label: str) -> str:
    if label in UNFAIR:
        return "unfair"
    return CATALOGUE.concerns[label].severity.value if label in CATALOGUE.concerns else "serious"


def _fit_stage(logits: Matrix, targets: Matrix) -> Stage:
    logits = logits[:, : len(LABELS)]
    overall = _platt(logits.ravel(), targets.ravel(), np.array([1.0, 0.0]))
    fitted = [
        _platt(column, wanted, overall).round(3).tolist() for column, wanted in zip(logits.T, targets.T, strict=True)
    ]
    scales, shifts = zip(*fitted, strict=True)
    return Stage(dict(zip(LABELS, scales, strict=True)), dict(zip(LABELS, shifts, strict=True)))


def _platt(logits: Matrix, targets: Matrix, prior: np.ndarray) -> np.ndarray:
    known = ~np.isnan(targets)
    inputs, wanted = np.stack([logits[known], np.ones(known.sum())], axis=1), targets[known]

    def loss(line: np.ndarray) -> tuple[float, np.ndarray]:
        scores, pull = inputs @ line, _PRIOR_STRENGTH * (line - prior)
        value = (np.logaddexp(0, scores) - wanted * scores).sum() + pull @ (line - prior) / 2
        return value, inputs.T @ (expit(scores) - wanted) + pull

    return np.asarray(minimize(loss, prior, jac=True, bounds=[(0.2, 3), (None, None)]).x)


def _best_f1(confidences: Matrix, targets: Matrix) -> float:
    known = ~np.isnan(targets).any(axis=1)
    if not targets[known].any():
        return 0.5

    def mean_f1(level: float) -> float:
        pairs = zip(targets[known].T, level <= confidences[known].T, strict=True)
        return float(np.mean([f1_score(wanted, found, zero_division=0) for wanted, found in pairs]))

    return max((0.4, 0.35, 0.45, 0.3, 0.5, 0.25), key=mean_f1)


def _aim(label: str) -> tuple[float, float]:
    """The lowest threshold worth trying, and the precision wanted. Minor risks stay folded, so they may err more."""
    concern = CATALOGUE.concerns.get(label)
    if concern is None or concern.stance is Stance.PROTECTION:
        return 0.5, 0.88
    return {Severity.SEVERE: (0.5, 0.87), Severity.SERIOUS: (0.5, 0.87), Severity.MINOR: (0.15, 0.76)}[concern.severity]


def _precise_level(confidences: Matrix, targets: Matrix, lowest: float, wanted: float) -> float | None:
    known = ~np.isnan(targets)
    for level in np.arange(lowest, 0.81, 0.05).round(2).tolist():
        right = targets[known & (confidences >= level)]
        if len(right) < _ENOUGH_FINDINGS or right.mean() >= wanted:
            return float(level)
    return float(level) if right.mean() >= _LEAST_PRECISION else None
