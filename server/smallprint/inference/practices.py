"""The linear model that says whether a mention of data is a practice, and whose."""

from collections.abc import Sequence

import msgspec
import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.mentions import DataKind, Feature, Mention
from smallprint.inference.scorer import Matrix
from smallprint.inference.vectors import sigmoid

PARTIES = ("1stParty", "3rdParty")


class PracticeConfig(msgspec.Struct, frozen=True):
    kinds: dict[str, DataKind]
    performed: tuple[float, float]  # the confidence needed, for each party
    not_performed: float
    features: list[str]  # in the order of the model's weights

    def practices(self) -> dict[str, tuple[str, int]]:
        return practices_of(self.kinds)


def practices_of(kinds: dict[str, DataKind]) -> dict[str, tuple[str, int]]:
    """APP-350's name for each kind of data and party."""
    return {
        f"{name}_{party}" if kind.has_parties else name: (name, column)
        for name, kind in kinds.items()
        for column, party in enumerate(PARTIES if kind.has_parties else PARTIES[:1])
    }


class PracticeModel:
    def __init__(self, folder: ModelFolder) -> None:
        self.config = folder.config(PracticeConfig)
        self._columns = {name: column for column, name in enumerate(self.config.features)}
        self._session = folder.session()

    def confidences(self, mentions: Sequence[Mention]) -> Matrix:
        """A row for each mention and a column for each party."""
        logits = np.array([self.weights(mention)[1].sum(axis=0) for mention in mentions]).reshape(-1, len(PARTIES))
        return sigmoid(logits)

    def weights(self, mention: Mention) -> tuple[list[Feature], Matrix]:
        """The features that the model knows, and what each adds to each party's logit. There is no intercept."""
        known = [feature for feature in mention.features() if feature[0] in self._columns]
        return known, self.weigh([feature[0] for feature in known], [feature[1] for feature in known])

    def weigh(self, names: Sequence[str], values: Sequence[float]) -> Matrix:
        columns = np.array([self._columns[name] for name in names], np.int64)
        inputs = {"columns": columns, "values": np.array(values, np.float32).reshape(-1, 1)}
        weights: Matrix = self._session.run(None, inputs)[0]
        return weights
