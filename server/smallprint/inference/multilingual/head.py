"""The small model that says, of each word in a sentence pair, how likely the other sentence is to lack its meaning."""

from dataclasses import dataclass

import msgspec
import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import Encoded
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import unit

_LEAST_LINKED = 0.45


class HeadConfig(msgspec.Struct, frozen=True):
    word_threshold: float  # the confidence above which a word counts against its pair
    # How much may count against a pair that still means the same: a multiple of what is usual in its text, in bounds.
    times_usual: float
    least_tolerance: float
    most_tolerance: float
    margin: float  # what a highlight must gain, as a share of that


@dataclass(frozen=True)
class Likeness:
    """How the words of two sentences resemble each other. The head sees only this, so it learns no language."""

    left: Encoded
    right: Encoded
    cosines: Matrix  # by layer, left word and right word

    @classmethod
    def of(cls, left: Encoded, right: Encoded) -> "Likeness":
        return cls(left, right, unit(left.states).transpose(1, 0, 2) @ unit(right.states).transpose(1, 2, 0))

    def mirrored(self) -> "Likeness":
        return Likeness(self.right, self.left, self.cosines.transpose(0, 2, 1))

    def links(self) -> list[tuple[int, int]]:
        """Words that are each other's closest."""
        alike = self.cosines.mean(axis=0)
        back = alike.argmax(axis=0)
        return [
            (row, column)
            for row, column in enumerate(alike.argmax(axis=1).tolist())
            if back[column] == row and alike[row, column] >= _LEAST_LINKED
        ]

    def features(self) -> Matrix:
        """A row for each feature and a column for each left word."""
        words = self.left.words
        rows = np.arange(len(words))
        features = []
        for alike in (*self.cosines, self.cosines.mean(axis=0)):
            best, partners = alike.max(axis=1), alike.argmax(axis=1)
            outdone = alike.max(axis=0)[partners] - best  # by another word, in the eyes of its own closest
            features += [4 * best - 2.5, 4 * (best - alike.mean(axis=1)) - 1, 6 * outdone, outdone == 0]
        steps = np.log1p(np.abs(np.diff(partners) - 1)) / 2
        ratio = np.log(len(words) / len(self.right.words))
        features += [
            np.pad(steps, (1, 0)),
            np.pad(steps, (0, 1)),
            np.abs((partners + 0.5) / len(self.right.words) - (rows + 0.5) / len(words)) * 2,
            4 * (best - np.quantile(best, 0.75)),
            np.array([not any(map(str.isalnum, word)) for word in words]),
            np.array([min(len(word), 8) / 8 for word in words]),
            np.full(len(words), ratio.clip(-1, 1)),
            np.full(len(words), 4 * unit(self.left.gist) @ unit(self.right.gist) - 3),
        ]
        return np.array(features, np.float32)


class DivergenceHead:
    def __init__(self, folder: ModelFolder) -> None:
        self.config = folder.config(HeadConfig)
        self._session = folder.session()

    def confidences(self, likeness: Likeness) -> tuple[Matrix, Matrix]:
        """For the words of each side."""
        return self.read(likeness.features()), self.read(likeness.mirrored().features())

    def read(self, features: Matrix) -> Matrix:
        confidences: Matrix = self._session.run(None, {"features": features[None]})[0][0, 0]
        return confidences
