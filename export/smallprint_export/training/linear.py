"""The scikit-learn screen, and its conversion to ONNX."""

import warnings
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from scipy import sparse
from skl2onnx import convert_sklearn, update_registered_converter
from skl2onnx.common.data_types import FloatTensorType, Int64TensorType
from sklearn.base import BaseEstimator
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from smallprint.inference.scorer import Matrix
from smallprint.inference.screen import gram_keys
from smallprint_export.training.dataset import UNLABELLED, Example

Ids = Sequence[Sequence[int]]

_MOST_GRAMS = 45_000
_NEVER = -12.0  # the logit of a column with nothing to learn from
_MARGIN_TO_LOGIT = 4.0


class Screen(BaseEstimator):  # type: ignore[misc]
    """TF-IDF of tokens and token pairs, with a logistic regression for each label and an SVM for topics and ratings."""

    def __init__(self, class_counts: Sequence[int] = ()) -> None:
        self.class_counts = class_counts

    def fit(self, pieces: Ids, examples: Sequence[Example]) -> "Screen":
        counts = Counter(key for piece in pieces for key in _keys(piece))
        common = [(key, count) for key, count in counts.most_common(_MOST_GRAMS) if count > 1]
        self.columns_ = {key: column for column, (key, _) in enumerate(common)}
        self.idf_ = np.log(len(pieces) / np.array([count for _, count in common], np.float32)) + 1
        features = self._features(pieces)
        fitted = [_label_model(features, column) for column in np.stack([example.targets for example in examples]).T]
        classes = np.array([example.classes for example in examples])
        for column, count in enumerate(self.class_counts):
            fitted += [_class_model(features, classes[:, column], choice) for choice in range(count)]
        self.coef_ = np.stack([weights for weights, _ in fitted], axis=1).astype(np.float32)
        self.intercept_ = np.array([intercept for _, intercept in fitted], np.float32)
        return self

    def decision_function(self, pieces: Ids) -> Matrix:
        return np.asarray(self._features(pieces) @ self.coef_ + self.intercept_, np.float32)

    def _features(self, pieces: Ids) -> Any:
        rows = [[self.columns_[key] for key in _keys(piece) if key in self.columns_] for piece in pieces]
        columns = np.array([column for row in rows for column in row], np.int32)
        ends = np.cumsum([0, *map(len, rows)], dtype=np.int32)
        return normalize(sparse.csr_matrix((self.idf_[columns], columns, ends), (len(rows), len(self.idf_))))


def save_screen(screen: Screen, file: Path) -> None:
    update_registered_converter(Screen, "SmallprintScreen", _shape, _convert)
    model = convert_sklearn(
        screen,
        "screen",
        initial_types=[("keys", Int64TensorType([None, None]))],
        target_opset={"": 17, "ai.onnx.ml": 2},
    )
    onnx.save(model, file)


def _keys(piece: Sequence[int]) -> list[int]:
    return [key for key in gram_keys([piece])[0].tolist() if key]


def _label_model(features: Any, targets: Matrix) -> tuple[Matrix, float]:
    known = ~np.isnan(targets)
    if len(set(targets[known])) < 2:
        return np.zeros(features.shape[1], np.float32), _NEVER
    model = LogisticRegression(
        C=20, solver="liblinear", dual=True, class_weight={0: 1, 1: 3}, max_iter=15, random_state=0
    )
    # Further passes take several times as long and do not improve dev precision.
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        model.fit(features[known], targets[known].astype(int))
    return model.coef_[0], model.intercept_[0]


def _class_model(features: Any, classes: np.ndarray, choice: int) -> tuple[Matrix, float]:
    known = classes != UNLABELLED
    if len(set(classes[known] == choice)) < 2:
        return np.zeros(features.shape[1], np.float32), _NEVER
    model = LinearSVC(C=0.7, tol=0.01, random_state=0).fit(features[known], classes[known] == choice)
    return model.coef_[0] * _MARGIN_TO_LOGIT, model.intercept_[0] * _MARGIN_TO_LOGIT


def _shape(operator: Any) -> None:
    operator.outputs[0].type = FloatTensorType([None, len(operator.raw_operator.intercept_)])


def _convert(scope: Any, operator: Any, container: Any) -> None:
    """The stock converters multiply a dense row of every gram; this looks up only the grams that are present."""
    screen: Screen = operator.raw_operator
    idf = np.append(screen.idf_, 0).astype(np.float32)  # the last row stands for padding and unknown grams
    weighted = np.vstack([screen.coef_, np.zeros_like(screen.intercept_)]) * idf[:, None]
    step = np.maximum(np.abs(weighted).max(axis=0), 1e-6) / 32767
    constants = {
        "idf": idf,
        "weights": np.round(weighted / step).astype(np.int16),
        "step": step.astype(np.float32),
        "intercept": screen.intercept_,
        "grams": np.array([1], np.int64),
        "tiny": np.array([1e-6], np.float32),
    }
    for name, value in constants.items():
        container.add_initializer(name, None, None, onnx.numpy_helper.from_array(value, name))
    container.add_node(
        "LabelEncoder",
        operator.inputs[0].full_name,
        "columns",
        op_domain="ai.onnx.ml",
        op_version=2,
        keys_int64s=list(screen.columns_),
        values_int64s=list(screen.columns_.values()),
        default_int64=len(screen.columns_),
    )
    steps: list[tuple[str, list[str], str, dict[str, Any]]] = [
        ("Gather", ["weights", "columns"], "present", {}),
        ("Cast", ["present"], "floats", {"to": onnx.TensorProto.FLOAT}),
        ("ReduceSum", ["floats", "grams"], "sums", {"keepdims": 0}),
        ("Gather", ["idf", "columns"], "rarities", {}),
        ("ReduceL2", ["rarities"], "length", {"axes": [1]}),
        ("Max", ["length", "tiny"], "divisor", {}),
        ("Div", ["sums", "divisor"], "steps", {}),
        ("Mul", ["steps", "step"], "margins", {}),
        ("Add", ["margins", "intercept"], operator.outputs[0].full_name, {}),
    ]
    for kind, inputs, output, attributes in steps:
        container.add_node(kind, inputs, output, name=f"make_{output}", op_version=13, **attributes)
