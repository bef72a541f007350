"""What the analysis needs from any model of clauses."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


class Scorer(Protocol):
    labels: Sequence[str]

    def confidences(self, texts: Sequence[str]) -> Matrix:
        """A row for each text and a column for each label, from 0 to 1. A row depends on its own text alone."""

    def subjects(self, texts: Sequence[str]) -> list[tuple[str, str]]:
        """Each text's topic, and whether it reads as good, neutral or risky."""
