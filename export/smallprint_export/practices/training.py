"""Fits the shipped model of practices, and writes it as a model folder."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from smallprint.inference.folder import ModelFolder
from smallprint.inference.mentions import Mention
from smallprint.inference.practices import PracticeConfig, PracticeModel
from smallprint_export.corpora import app350, claudette
from smallprint_export.practices import examples, measures
from smallprint_export.practices.examples import Example
from smallprint_export.training.agreement import DisagreementError

_CLASSIFIER = LogisticRegression(C=2, solver="liblinear", dual=True, fit_intercept=False, tol=0.01, random_state=0)
_RAREST = 4  # examples with a feature
_SURE_OF_DENIAL = 0.6  # "No" comforts, so it is held to more than the best F1 would ask
_TOLERANCE = 1e-4


class MentionFeatures:
    def fit(self, mentions: Sequence[Mention]) -> "MentionFeatures":
        counts = Counter(name for mention in mentions for name, *_ in mention.features())
        self.vectorizer = DictVectorizer().fit([{name: 1 for name, count in counts.items() if count >= _RAREST}])
        return self

    def transform(self, mentions: Sequence[Mention]) -> Any:
        rows: list[dict[str, float]] = [defaultdict(float) for _ in mentions]
        for row, mention in zip(rows, mentions, strict=True):
            for name, value, _, _ in mention.features():
                row[name] += value
        matrix = self.vectorizer.transform(rows)
        matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
        return matrix


def train_practices(data: Path, models: Path) -> None:
    policies = [policy for policy in app350.policies(data) if policy.split != "test"]
    contracts = examples.from_contracts(sentence.text for sentence in claudette.unfair_tos(data, "train"))
    fit(policies, [*examples.labelled(policies), *examples.written(), *contracts], models / "practices")


def fit(policies: Sequence[app350.Policy], material: Sequence[Example], folder: Path) -> None:
    mentions = [example.mention for example in material]
    features = MentionFeatures().fit(mentions)
    matrix = features.transform(mentions)
    margins = measures.cross_validated(_CLASSIFIER, matrix, material)
    first, third = expit(measures.Sheet(policies, material).best_cutoffs(margins)).round(3).tolist()
    models = measures.fit(_CLASSIFIER, matrix, material)

    folder.mkdir(parents=True, exist_ok=True)
    config = PracticeConfig(examples.KINDS, (first, third), _SURE_OF_DENIAL, features.vectorizer.feature_names_)
    (folder / "config.json").write_bytes(msgspec.json.encode(config) + b"\n")
    onnx.save(_graph(np.vstack([model.coef_ for model in models]).T), folder / "model.onnx")
    (folder / "README.md").write_bytes(examples.OWN_FILES.joinpath("card.md").read_bytes())

    served = PracticeModel(ModelFolder(folder)).confidences(mentions[::10])
    if (gap := np.abs(served - expit(measures.margins_of(models, matrix[::10]))).max()) > _TOLERANCE:
        raise DisagreementError(f"The ONNX practices model differs from scikit-learn's by {gap:.2g}.")


def _graph(weights: np.ndarray) -> onnx.ModelProto:
    """Gives each feature's part of the logits, which skl2onnx's linear classifier would sum away."""
    graph = helper.make_graph(
        [
            helper.make_node("Gather", ["table", "columns"], ["rows"]),
            helper.make_node("Mul", ["rows", "values"], ["weights"]),
        ],
        "practices",
        [
            helper.make_tensor_value_info("columns", TensorProto.INT64, [None]),
            helper.make_tensor_value_info("values", TensorProto.FLOAT, [None, 1]),
        ],
        [helper.make_tensor_value_info("weights", TensorProto.FLOAT, [None, weights.shape[1]])],
        [numpy_helper.from_array(weights.astype(np.float32), "table")],
    )
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
