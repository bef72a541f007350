"""The linear model that tells passages of terms, privacy policies and slavery statements from any other text."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

import msgspec
import numpy as np
from numpy.typing import NDArray

from smallprint.inference.folder import ModelFolder
from smallprint.report import Kind

_WORD = re.compile(r"[a-z]+|\?")
_BATCH = 32


class KindConfig(msgspec.Struct, frozen=True):
    labels: list[Kind]
    features: list[str]  # words and pairs of words, in the order of the model's input


def features_of(text: str) -> Iterator[str]:
    words = _WORD.findall(text.lower())
    yield from words
    yield from map(" ".join, pairwise(words))


def columns_of(text: str, columns: Mapping[str, int]) -> list[int]:
    return [columns[feature] for feature in columns.keys() & features_of(text)]


class KindModel:
    def __init__(self, folder: ModelFolder) -> None:
        config = folder.config(KindConfig)
        self.labels = config.labels
        self._columns = {feature: column for column, feature in enumerate(config.features)}
        self._session = folder.session()

    def probabilities(self, passages: Sequence[str]) -> NDArray[np.float32]:
        """One row for each passage, one column for each label."""
        rows = [np.zeros((0, len(self.labels)), np.float32)]
        for start in range(0, len(passages), _BATCH):
            batch = passages[start : start + _BATCH]
            present = np.zeros((len(batch), len(self._columns)), np.float32)
            for row, passage in enumerate(batch):
                present[row, columns_of(passage, self._columns)] = 1
            rows.append(self._session.run(["probabilities"], {"present": present})[0])
        return np.concatenate(rows)
