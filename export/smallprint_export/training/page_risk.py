"""Fits the points of each concern to ToS;DR's grades."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.risk import RiskModel, risk_shares
from smallprint.report import DEFAULT_THRESHOLD, Severity, Stance

GOOD_GRADES, BAD_GRADES = ("A", "B"), ("D", "E")

_PRIOR = {
    (Stance.RISK, Severity.SEVERE): 1.2,
    (Stance.RISK, Severity.SERIOUS): 0.5,
    (Stance.RISK, Severity.MINOR): 0.08,
    (Stance.PROTECTION, Severity.SEVERE): 0.15,
    (Stance.PROTECTION, Severity.SERIOUS): 0.08,
    (Stance.PROTECTION, Severity.MINOR): 0.03,
}
# Grades are few and noisy, so they may move a concern's points only this far from those of its severity.
_LEAST, _MOST = 0.6, 2.5
_PRIOR_STRENGTH = 0.3
_BAD_WARNED = 0.94  # above the 90% that we want on new services, since a false all-clear is the worst fault
_FOLDS = 5


@dataclass(frozen=True)
class Graded:
    found: Mapping[str, float]  # each concern's surest confidence
    is_bad: bool


def fit_risk(services: Sequence[Graded], decisive: dict[str, float]) -> RiskModel:
    """Scaled so that the default threshold warns on nearly all badly graded services."""
    points = _fit_points(services)

    def model(scale: float) -> RiskModel:
        return RiskModel({name: round(value * scale, 4) for name, value in points.items()}, decisive)

    def margin(scale: float) -> float:
        risks = [risk_of(service.found, model(scale)) for service in services if service.is_bad]
        return float(np.quantile(risks, 1 - _BAD_WARNED)) - DEFAULT_THRESHOLD

    gentlest, harshest = 0.2, 0.8
    if margin(gentlest) >= 0 or margin(harshest) <= 0:
        return model(gentlest if margin(gentlest) >= 0 else harshest)
    return model(brentq(margin, gentlest, harshest, xtol=1e-3))


def cross_validated_auc(services: Sequence[Graded], decisive: dict[str, float]) -> float | None:
    is_bad = np.array([service.is_bad for service in services])
    if min(is_bad.sum(), (~is_bad).sum()) < _FOLDS:
        return None
    risks = np.zeros(len(services))
    for fitted, held in StratifiedKFold(_FOLDS, shuffle=True, random_state=0).split(risks, is_bad):
        model = fit_risk([services[index] for index in fitted], decisive)
        risks[held] = [risk_of(services[index].found, model) for index in held]
    return round(float(roc_auc_score(is_bad, risks)), 3)


def risk_of(found: Mapping[str, float], model: RiskModel) -> float:
    return sum(risk_shares(found, model, {}).values())


def _fit_points(services: Sequence[Graded]) -> dict[str, float]:
    concerns = list(CATALOGUE.concerns.values())
    prior = np.array([_PRIOR[c.stance, c.severity] * (1 if c.stance is Stance.RISK else -1) for c in concerns])
    evidence = np.array([[service.found.get(c.id, 0.0) for c in concerns] for service in services]) * prior
    is_bad = np.array([service.is_bad for service in services])

    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        factors, scores = values[:-1], evidence @ values[:-1] + values[-1]
        errors = expit(scores) - is_bad
        value = (np.logaddexp(0, scores) - is_bad * scores).sum() + _PRIOR_STRENGTH * ((factors - 1) ** 2).sum() / 2
        return value, np.append(evidence.T @ errors + _PRIOR_STRENGTH * (factors - 1), errors.sum())

    bounds = [*[(_LEAST, _MOST)] * len(concerns), (None, None)]
    factors = minimize(loss, np.append(np.ones(len(concerns)), -3), jac=True, bounds=bounds).x[:-1]
    return {concern.id: float(abs(points)) for concern, points in zip(concerns, prior * factors, strict=True)}
