"""Fits the sentence model of due diligence, and chooses its threshold on the answers for whole statements."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score

from smallprint.inference.statements.features import diligence_features
from smallprint.inference.statements.rules import OPTIONS, by_keywords
from smallprint.report import Option
from smallprint_export.statements.labels import Example, Labelled
from smallprint_export.statements.linear import Vocabulary, best_threshold
from smallprint_export.training.linear import Screen

_FOLDS = 10
# Cues carry over to other companies better than words do. The large constant keeps long sentences from being diluted.
_SCALES = {"reading": 2.5, "rule": 1.5, "always": 12.0}
_C = 20


@dataclass(frozen=True)
class FittedDiligence:
    screen: Screen
    thresholds: dict[Option, float]
    confidences: np.ndarray  # of the examples, to check the export against
    summary: str  # of the cross-validation


def fit_diligence(statements: Sequence[Labelled], examples: Sequence[Example]) -> FittedDiligence:
    features = [diligence_features(example.candidate) for example in examples]
    vocabulary = Vocabulary(features, lambda name, _: _SCALES.get(name.split()[0], 1))
    matrix = vocabulary.matrix(features)
    targets, trust = np.array([e.targets for e in examples]), np.array([e.weight for e in examples])

    row_of = {statement.id: row for row, statement in enumerate(statements)}
    owners = np.array([row_of[example.statement] if example.statement else -1 for example in examples])
    folds = np.array([crc32(statements[row].company.encode()) % _FOLDS if row >= 0 else -1 for row in owners])
    surest = np.zeros((len(statements), len(OPTIONS)))
    for held in (folds == fold for fold in set(folds) - {-1}):
        weights, intercepts = _fit(matrix[~held], targets[~held], trust[~held])
        np.maximum.at(surest, owners[held], expit(matrix[held] @ weights + intercepts))

    wanted = np.array([statement.targets() for statement in statements])
    weights, intercepts = _fit(matrix, targets, trust)
    threshold = best_threshold(wanted.ravel(), surest.ravel())  # shared: the rare options are too few to tune their own
    by_rule = np.zeros(surest.shape, bool)
    for row, example in zip(owners, examples, strict=True):
        if example.statement:
            by_rule[row] |= np.isin(OPTIONS, list(by_keywords(example.candidate)))
    model, rules = (_micro_f1(wanted == 1, found) for found in (surest >= threshold, by_rule))
    return FittedDiligence(
        vocabulary.screen(weights, intercepts),
        dict.fromkeys(OPTIONS, threshold),
        expit(matrix @ weights + intercepts),
        f"Due diligence, cross-validated micro-F1: {model:.3f}; keyword rules: {rules:.3f}",
    )


def _micro_f1(wanted: np.ndarray, found: np.ndarray) -> float:
    """With a column for `no`."""
    tables = (np.column_stack([table, ~table.any(axis=1)]) for table in (wanted, found))
    return float(f1_score(*tables, average="micro"))


def _fit(matrix: Any, targets: np.ndarray, trust: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each sentence is given once as a yes and once as a no, so that an unsure label can be half of each."""
    twice, answers = sparse.vstack([matrix, matrix], "csr"), np.repeat([1, 0], len(targets))
    models = [
        LogisticRegression(C=_C, solver="liblinear", tol=0.001).fit(
            twice, answers, np.concatenate([column * trust, (1 - column) * trust])
        )
        for column in targets.T
    ]
    return np.vstack([model.coef_ for model in models]).T, np.hstack([model.intercept_ for model in models])
