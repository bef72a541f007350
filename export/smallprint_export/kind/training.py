"""Fits logistic regression to passages, and writes it as a model folder."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.resources import files
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np

from smallprint.inference.folder import ModelFolder
from smallprint.inference.kind import Cue, Features, KindConfig, KindModel, phrases_of
from smallprint.reading import build_document
from smallprint.reading.passages import passages_of
from smallprint.report import Kind
from smallprint_export.kind.samples import Sample, samples
from smallprint_export.training.agreement import DisagreementError

_OWN_FILES = files("smallprint_export.kind")
_PHRASES = 8000
_INVERSE_PENALTY = 1.0
_PASSAGES_A_PAGE = {"tosdr": 6, "slavery": 5, "articles": 60}
_USUAL_PASSAGES_A_PAGE = 20
# Our own pages are few, and they are the hard cases.
_WRITTEN_WEIGHT = 20.0
_TOLERANCE = 1e-4


class Example(NamedTuple):
    text: str
    kind: Kind
    weight: float


def train_kind(data: Path, models: Path) -> None:
    fit(list(examples_of(samples(data, "train"))), models / "kind")


def examples_of(pages: Iterable[Sample]) -> Iterator[Example]:
    """Some passages of each page, and a piece of each, since a selection can be a single clause."""
    chance = random.Random(0)
    for source, kind, page in pages:
        passages = passages_of(build_document(page))
        most = _PASSAGES_A_PAGE.get(source, _USUAL_PASSAGES_A_PAGE)
        weight = _WRITTEN_WEIGHT if source.startswith("written") else 1.0
        for passage in chance.sample(passages, min(most, len(passages))):
            yield Example(passage, kind, weight)
            words = passage.split()
            if len(words) > 40:
                start = chance.randrange(len(words) - 25)
                yield Example(" ".join(words[start : start + 25]), kind, weight / 2)


def fit(examples: list[Example], folder: Path) -> None:
    from skl2onnx import to_onnx
    from skl2onnx.common.data_types import FloatTensorType
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import Normalizer

    labels = sorted({example.kind for example in examples})
    config = KindConfig(labels, _commonest_phrases(examples), _cues())
    matrix = _matrix(examples, Features(config))
    model = make_pipeline(Normalizer(), LogisticRegression(C=_INVERSE_PENALTY, max_iter=300))
    model.fit(
        matrix, [example.kind.value for example in examples], logisticregression__sample_weight=_weights(examples)
    )

    folder.mkdir(parents=True, exist_ok=True)
    graph = to_onnx(
        model,
        name="kind",
        initial_types=[("features", FloatTensorType([None, matrix.shape[1]]))],
        options={LogisticRegression: {"zipmap": False}},
    )
    (folder / "model.onnx").write_bytes(graph.SerializeToString())
    (folder / "config.json").write_bytes(msgspec.json.format(msgspec.json.encode(config), indent=1) + b"\n")
    (folder / "README.md").write_bytes(_OWN_FILES.joinpath("card.md").read_bytes())

    step = max(len(examples) // 1000, 1)
    served = KindModel(ModelFolder(folder)).probabilities([example.text for example in examples[::step]])
    if (gap := np.abs(served - model.predict_proba(matrix[::step])).max()) > _TOLERANCE:
        raise DisagreementError(f"The ONNX page-kind model differs from scikit-learn's by {gap:.2g}.")


def _weights(examples: list[Example]) -> list[float]:
    """Other text weighs as much as all policies together, however many more of those the corpora hold."""
    other = sum(example.weight for example in examples if example.kind is Kind.OTHER)
    boost = (sum(example.weight for example in examples) - other) / other
    return [example.weight * (boost if example.kind is Kind.OTHER else 1) for example in examples]


def _commonest_phrases(examples: list[Example]) -> list[str]:
    counts = Counter(phrase for example in examples for phrase in phrases_of(example.text))
    return sorted(sorted(counts, key=lambda phrase: (-counts[phrase], phrase))[:_PHRASES])


def _cues() -> dict[str, Cue]:
    families = tomllib.loads(_OWN_FILES.joinpath("cues.toml").read_text(encoding="utf-8"))
    return {name: Cue(re.split(r",\s+", cue["phrases"]), cue["substance"]) for name, cue in families.items()}


def _matrix(examples: list[Example], features: Features) -> Any:
    from scipy.sparse import csr_matrix

    rows = [sorted(features.of(example.text).items()) for example in examples]
    columns, values = zip(*chain.from_iterable(rows), strict=True)
    ends = np.cumsum([0, *map(len, rows)])
    return csr_matrix((values, columns, ends), shape=(len(rows), features.width), dtype=float)
