"""What the divergence model says of a rewording: whether the meaning changed, and where."""

from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from smallprint.analysis.changes.wording.evidence import evidence, links
from smallprint.analysis.changes.wording.highlights import highlights
from smallprint.analysis.changes.wording.pair import WordingPair
from smallprint.analysis.changes.wording.rewording import Rewording
from smallprint.comparison import PhrasePair
from smallprint.inference.divergence import Divergence
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import sigmoid

_CLEAR = 2  # a logit that earns a highlight


class _Reading(NamedTuple):
    logits: list[Matrix]  # for each side and word, with zero at the threshold
    links: list[tuple[int, int]]


class Meaning:
    def __init__(self, models: Path) -> None:
        self._model = Divergence(models)
        # Highlighting does not read again what was just judged.
        self._readings: WeakKeyDictionary[WordingPair, _Reading] = WeakKeyDictionary()

    def differs(self, rewording: Rewording) -> bool:
        if not rewording.pair or rewording.rulings:
            return not rewording.is_unchanged
        return bool(np.logaddexp.reduce(np.concatenate(self._read(rewording.pair).logits)) > 0)

    def phrases(self, rewording: Rewording) -> tuple[PhrasePair, ...]:
        """Of wordings that mean the same, those that come nearest to parting."""
        if not (rewording.pair and rewording.pair.edits):
            return rewording.changed_words()
        logits, linked = self._read(rewording.pair)
        ruled = [(ruling.before, ruling.after) for ruling in rewording.rulings]
        # Where no word is enough alone, the strongest ones are still the reason.
        lift = 0 if ruled else max(0, _CLEAR - max(side.max() for side in logits))
        divergences = [sigmoid(side + lift).tolist() for side in logits]
        return rewording.placed(highlights(rewording.pair, linked, divergences, ruled))

    def _read(self, pair: WordingPair) -> _Reading:
        if pair not in self._readings:
            old, new = (self._model.states(side.texts) for side in (pair.before, pair.after))
            logits = []
            for side, own, other in ((pair, old, new), (pair.swapped, new, old)):
                by_word = np.full(len(side.before), -np.inf, np.float32)
                if found := evidence(side, own, other):
                    by_word[found.words] = self._model.logits(found.columns, found.own, found.counterpart)
                logits.append(by_word)
            self._readings[pair] = _Reading(logits, links(pair, old, new))
        return self._readings[pair]
