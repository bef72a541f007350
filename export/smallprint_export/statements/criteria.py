"""Fits the model of reporting criteria: each sentence alone, then beside its neighbours."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from smallprint.analysis.statements.criteria import TITLES
from smallprint.inference.statements.features import criteria_features, in_context
from smallprint_export.corpora.slavery import ExpertStatement
from smallprint_export.statements.linear import Vocabulary, best_threshold
from smallprint_export.training.linear import Screen

_FOLDS = 5
_STRICTEST = 0.5  # the experts passed over some plain approvals, which pushes that threshold too high
_THEME_SCALE = 1.3


@dataclass(frozen=True)
class FittedCriteria:
    alone: Screen
    context: MLPClassifier
    thresholds: dict[str, float]
    confidences: np.ndarray  # of the training sentences, to check the export against


def wanted_criteria(statements: Sequence[ExpertStatement]) -> np.ndarray:
    return np.array([[name in labels for name in TITLES] for s in statements for labels in s.criteria])


def fit_criteria(statements: Sequence[ExpertStatement]) -> FittedCriteria:
    features = [criteria_features(sentence) for statement in statements for sentence in statement.sentences]
    vocabulary = Vocabulary(features, _scale)
    matrix, wanted = vocabulary.matrix(features), wanted_criteria(statements)
    lengths = [len(statement.sentences) for statement in statements]
    folds = np.repeat(np.arange(len(statements)) % _FOLDS, lengths)

    def contexts(logits: np.ndarray) -> np.ndarray:
        return np.vstack([in_context(part) for part in np.split(logits, np.cumsum(lengths)[:-1])])

    # The second model must learn from scores as unsure as those of a statement that the first has never seen.
    unseen, cross_validated = np.zeros(wanted.shape, np.float32), np.zeros(wanted.shape)
    for held in (folds == fold for fold in range(_FOLDS)):
        weights, intercepts = _fit_alone(matrix[~held], wanted[~held])
        unseen[held] = matrix[held] @ weights + intercepts
    scores = contexts(unseen)
    for held in (folds == fold for fold in range(_FOLDS)):
        cross_validated[held] = _fit_context(scores[~held], wanted[~held]).predict_proba(scores[held])

    weights, intercepts = _fit_alone(matrix, wanted)
    context = _fit_context(scores, wanted)
    best = map(best_threshold, wanted.T, cross_validated.T)
    return FittedCriteria(
        vocabulary.screen(weights, intercepts),
        context,
        {name: min(threshold, _STRICTEST) for name, threshold in zip(TITLES, best, strict=True)},
        context.predict_proba(contexts(matrix @ weights + intercepts)),
    )


def _scale(name: str, share: float) -> float:
    return float(np.sqrt(1 - np.log(share))) * (_THEME_SCALE if name.startswith("THEME") else 1)


def _fit_alone(matrix: Any, wanted: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    models = [
        LogisticRegression(C=4, solver="liblinear", class_weight="balanced", tol=0.01).fit(matrix, column)
        for column in wanted.T
    ]
    return np.vstack([model.coef_ for model in models]).T, np.hstack([model.intercept_ for model in models])


def _fit_context(scores: np.ndarray, wanted: np.ndarray) -> MLPClassifier:
    model = MLPClassifier((128,), alpha=0.03, max_iter=50, random_state=0)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is the regulariser
        return model.fit(scores, wanted)
