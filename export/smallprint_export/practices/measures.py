"""F1 by policy: a policy has a practice if any of its clauses does."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.model_selection import GroupKFold

from smallprint_export.corpora.app350 import Claims, Policy
from smallprint_export.evaluation.figures import macro_f1
from smallprint_export.practices.examples import NAMES, NO_POLICY, Example

_COLUMNS = {name: column for column, name in enumerate(NAMES.values())}
_COMMON = 0.1  # of the policies: ten of the hundred in the test split
_FOLDS = 5


def table(claims: Sequence[Claims], performed: bool = True) -> np.ndarray:
    return np.array([[(name, performed) in each for name in _COLUMNS] for each in claims])


def common(wanted: np.ndarray) -> np.ndarray:
    return np.asarray(wanted.sum(axis=0) >= _COMMON * len(wanted))


def micro_f1(wanted: np.ndarray, found: np.ndarray) -> float:
    return float(2 * (wanted & found).sum() / max(wanted.sum() + found.sum(), 1))


class Sheet:
    """Scores any model's margins for the examples of some policies."""

    def __init__(self, policies: Sequence[Policy], examples: Sequence[Example]) -> None:
        self._wanted = table([policy.claims for policy in policies])
        cells = [
            (row, party, example.policy, _COLUMNS[NAMES[example.mention.kind, party]])
            for (row, example), party in product(enumerate(examples), (0, 1))
            if example.policy != NO_POLICY and not example.mention.denial and (example.mention.kind, party) in NAMES
        ]
        self._rows, self._parties, self._policies, self._practices = np.array(cells).T

    def f1(self, margins: np.ndarray, cutoffs: Sequence[float]) -> tuple[float, float]:
        """Micro and macro, over the common practices."""
        found = np.zeros_like(self._wanted)
        passed = (margins >= cutoffs)[self._rows, self._parties]
        found[self._policies[passed], self._practices[passed]] = True
        columns = common(self._wanted)
        wanted, found = self._wanted[:, columns], found[:, columns]
        return micro_f1(wanted, found), macro_f1(wanted, found)

    def best_cutoffs(self, margins: np.ndarray) -> tuple[float, float]:
        choices = (
            np.quantile(margins[:, 0], np.arange(0.4, 0.9, 0.02)),
            np.quantile(margins[:, 1], np.arange(0.76, 0.99, 0.01)),
        )
        first, third = max(product(*choices), key=lambda cutoffs: sum(self.f1(margins, cutoffs)))
        return float(first), float(third)


def fit(classifier: Any, features: Any, examples: Sequence[Example]) -> list[Any]:
    """One model for each party."""
    return [clone(classifier).fit(features, column) for column in np.array([e.parties for e in examples]).T]


def margins_of(models: Sequence[Any], features: Any) -> np.ndarray:
    return np.column_stack(
        [
            m.decision_function(features) if hasattr(m, "decision_function") else m.predict_proba(features)[:, 1]
            for m in models
        ]
    )


def cross_validated(classifier: Any, features: Any, examples: Sequence[Example]) -> np.ndarray:
    """Each policy's margins come from models that never saw it. Examples from no policy always train."""
    policies = np.array([example.policy for example in examples])
    margins = np.zeros((len(examples), 2))
    for _, held in GroupKFold(_FOLDS).split(rows := np.flatnonzero(policies != NO_POLICY), groups=policies[rows]):
        rest = np.setdiff1d(np.arange(len(examples)), rows[held])
        models = fit(classifier, features[rest], [examples[row] for row in rest])
        margins[rows[held]] = margins_of(models, features[rows[held]])
    return margins
