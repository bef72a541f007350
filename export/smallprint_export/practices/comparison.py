"""Tunes and measures each classifier on each representation."""

import pickle
import random
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from sklearn.ensemble import AdaBoostClassifier, GradientBoostingClassifier, RandomForestClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, RidgeClassifier, SGDClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from smallprint.inference.mentions import Mention
from smallprint_export.corpora.app350 import Policy
from smallprint_export.practices.examples import labelled
from smallprint_export.practices.measures import Sheet, cross_validated, fit, margins_of
from smallprint_export.practices.representations import Embeddings, Representation

_EXPLAINED = 150
_ERASED = 3

CLASSIFIERS: dict[str, list[Any]] = {
    "linear SVC": [LinearSVC(C=c, dual=True, tol=0.1, max_iter=100, random_state=0) for c in (0.03, 0.2, 1)],
    "SGD linear SVM": [SGDClassifier(alpha=alpha, max_iter=30, random_state=0) for alpha in (1e-4, 5e-4, 3e-3)],
    "logistic regression": [
        LogisticRegression(C=c, solver="liblinear", dual=True, tol=0.1, max_iter=40, random_state=0)
        for c in (0.4, 2, 10)
    ],
    "ridge": [RidgeClassifier(alpha=alpha, tol=0.01) for alpha in (1, 5, 25)],
    "AdaBoost": [
        AdaBoostClassifier(DecisionTreeClassifier(max_depth=depth, max_features=0.05), n_estimators=60, random_state=0)
        for depth in (1, 2)
    ],
    "gradient boosting": [
        GradientBoostingClassifier(
            n_estimators=60, learning_rate=0.25, max_depth=depth, max_features=0.05, random_state=0
        )
        for depth in (2, 4)
    ],
    "random forest": [
        RandomForestClassifier(30, min_samples_leaf=leaf, max_samples=0.5, random_state=0) for leaf in (1, 3)
    ],
}


@dataclass(frozen=True)
class Result:
    representation: str
    classifier: str
    tuned: tuple[float, float]  # micro and macro F1, cross-validated
    test: tuple[float, float]
    milliseconds: float  # a policy
    megabytes: float
    reversed_by_top: float
    reversed_by_chance: float


class Comparison:
    def __init__(self, policies: Sequence[Policy]) -> None:
        known, unseen = ([policy for policy in policies if (policy.split == "test") == side] for side in (False, True))
        self._known, self._unseen = list(labelled(known)), list(labelled(unseen))
        self._tuning, self._test = Sheet(known, self._known), Sheet(unseen, self._unseen)
        self._test_policies = len(unseen)
        stated = [e.mention for e in self._unseen if e.parties[0] and not e.mention.denial]
        self._explained = random.Random(0).sample(stated, min(_EXPLAINED, len(stated)))

    def of(self, name: str, representation: Representation) -> Iterator[Result]:
        mentions = [example.mention for example in self._known]
        known = representation.fit(mentions).transform(mentions)
        started = time.process_time()
        unseen = representation.transform([example.mention for example in self._unseen])
        seconds = time.process_time() - started
        alone = [representation.transform([_keeping(m, {word}) for word in _words(m)]) for m in self._explained]
        encoders = [part for part in getattr(representation, "vectorisers", ()) if isinstance(part, Embeddings)]
        for classifier, settings in CLASSIFIERS.items():
            # Further passes cost more than the hour allows, and the tuning picks among what was run.
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                tuned, cutoffs, best = max((self._tune(each, known) for each in settings), key=lambda t: sum(t[0]))
                models = fit(best, known, self._known)
            started = time.process_time()
            margins = margins_of(models, unseen)
            yield Result(
                name,
                classifier,
                tuned,
                self._test.f1(margins, cutoffs),
                1000 * (seconds + time.process_time() - started) / self._test_policies,
                (len(pickle.dumps((representation, models))) + sum(encoder.size() for encoder in encoders)) / 1e6,
                *self._faithfulness(representation, models[:1], cutoffs[0], alone),
            )

    def _tune(self, classifier: Any, features: Any) -> tuple[tuple[float, float], tuple[float, float], Any]:
        margins = cross_validated(classifier, features, self._known)
        cutoffs = self._tuning.best_cutoffs(margins)
        return self._tuning.f1(margins, cutoffs), cutoffs, classifier

    def _faithfulness(
        self, representation: Representation, models: list[Any], cutoff: float, alone: list[Any]
    ) -> tuple[float, float]:
        """How often a decision is reversed without the three words that score highest alone, and without any three."""

        def holds(mentions: list[Mention]) -> np.ndarray:
            return np.asarray(margins_of(models, representation.transform(mentions))[:, 0] >= cutoff)

        chance = random.Random(0)
        by_weight, by_chance = [], []
        for mention, features in zip(self._explained, alone, strict=True):
            words = _words(mention)
            lightest_first = [words[index] for index in np.argsort(margins_of(models, features)[:, 0])]
            by_weight.append(_keeping(mention, set(lightest_first[:-_ERASED])))
            by_chance.append(_keeping(mention, set(chance.sample(words, len(words))[_ERASED:])))
        decided = holds(self._explained)
        top, any_three = ((decided & ~holds(erased)).sum() / max(decided.sum(), 1) for erased in (by_weight, by_chance))
        return float(top), float(any_three)


def _words(mention: Mention) -> list[str]:
    return list(dict.fromkeys(mention.words))


def _keeping(mention: Mention, words: set[str]) -> Mention:
    return replace(mention, words=[word if word in words else "" for word in mention.words])
