"""The linear model that tells passages of terms, privacy policies and slavery statements from any other text."""

import re
from collections.abc import Sequence
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from smallprint.inference.folder import ModelFolder
from smallprint.report import Kind

# "How we use your data" only names a subject, where "we use your data" says something.
_WORD = re.compile(r"(?:how|what|why) we\b|[a-z]+|\?")
_BATCH = 32


class Cue(msgspec.Struct, frozen=True):
    """A family of phrases, such as those that point to another page."""

    phrases: list[str]
    substance: float


class KindConfig(msgspec.Struct, frozen=True):
    labels: list[Kind]
    phrases: list[str]  # words and pairs of words, in the order of the model's input
    cues: dict[str, Cue]  # their counts follow the phrases there


def phrases_of(text: str) -> set[str]:
    words = _WORD.findall(text.lower())
    return {*words, *map(" ".join, pairwise(words))}


class Features:
    """A passage as the model's input: 1 for each known phrase, then how many phrases of each family it has."""

    def __init__(self, config: KindConfig) -> None:
        self._columns = {phrase: column for column, phrase in enumerate(config.phrases)}
        self._cues = [frozenset(cue.phrases) for cue in config.cues.values()]
        self.width = len(self._columns) + len(self._cues)

    def of(self, passage: str) -> dict[int, float]:
        phrases = phrases_of(passage)
        values = dict.fromkeys((self._columns[phrase] for phrase in self._columns.keys() & phrases), 1.0)
        return values | {column: len(cue & phrases) for column, cue in enumerate(self._cues, len(self._columns))}


class KindModel:
    def __init__(self, folder: ModelFolder) -> None:
        config = folder.config(KindConfig)
        self.labels = config.labels
        self._features = Features(config)
        self._session = folder.session()
        self._substance = {phrase: cue.substance for cue in config.cues.values() for phrase in cue.phrases}

    def substance(self, passages: Sequence[str]) -> float:
        """Positive where the passages state more rules and practices than they point, prompt and bar the way."""
        return sum(self._substance.get(phrase, 0) for passage in passages for phrase in phrases_of(passage))

    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        """One row for each passage, one column for each label."""
        rows = [np.zeros((0, len(self.labels)), np.float32)]
        for start in range(0, len(passages), _BATCH):
            batch = passages[start : start + _BATCH]
            features = np.zeros((len(batch), self._features.width), np.float32)
            for row, values in enumerate(map(self._features.of, batch)):
                features[row, list(values)] = list(values.values())
            rows.append(self._session.run(["probabilities"], {"features": features})[0])
        return np.concatenate(rows)
