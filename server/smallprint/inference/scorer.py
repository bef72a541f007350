"""What the analysis needs from any model of clauses."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Depth(Enum):
    """How closely a piece of a clause was read. The value is the share of the encoder's work that it takes."""

    SCREEN = 0.0
    EARLY = 1 / 3
    LATE = 1.0


@dataclass(frozen=True)
class Decision:
    """The piece of a clause that gave one label its confidence. Weights and scores are calibrated log-odds."""

    confidence: float
    score: float
    depth: Depth
    spans: Sequence[tuple[int, int]]  # where each token of the piece stands in the text
    screen_weights: Matrix  # what each token adds to the screen's score
    work: float  # what finding this took, in tokens read by the whole encoder
    score_without: Callable[[Sequence[Sequence[int]]], Matrix]  # for each list of token positions, at the same depth


class Scorer(Protocol):
    labels: Sequence[str]

    def confidences(self, texts: Sequence[str]) -> Matrix:
        """A row for each text and a column for each label, from 0 to 1. A row depends on its own text alone."""

    def subjects(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        """Each text's topic, and whether it reads as good, neutral or risky."""

    def decision(self, text: str, label: str) -> Decision:
        """How `confidences` came to this label's figure."""

    def strongest(self, label: str, count: int) -> list[tuple[str, float]]:
        """The words that the linear screen weighs most for a label, heaviest first."""
