"""Fits both models of modern slavery statements, and writes them as one model folder."""

from collections.abc import Sequence
from pathlib import Path

import click
import msgspec
import numpy as np
import onnx
from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType

from smallprint.inference.folder import ModelFolder
from smallprint.inference.statements.models import CriteriaModel, DiligenceModel, StatementConfig
from smallprint_export.corpora import slavery
from smallprint_export.statements import labels
from smallprint_export.statements.criteria import fit_criteria
from smallprint_export.statements.diligence import fit_diligence
from smallprint_export.statements.endings import with_web_endings
from smallprint_export.training.agreement import DisagreementError
from smallprint_export.training.linear import save_screen

_CARD = Path(__file__).with_name("card.md")
_TOLERANCE = 0.005  # the weights are stored in 16 bits


def train_statements(data: Path, models: Path, labelled: Path = labels.FOLDER) -> None:
    texts, experts = slavery.texts(data), with_web_endings(slavery.expert_statements(data, "train"))
    statements = labels.labelled("train", labelled)
    examples = [example for statement in statements for example in labels.examples_in(statement, texts[statement.id])]
    for split in ("train", "test"):  # these splits are the criteria's, and test nothing here
        examples += labels.aims_examples(slavery.expert_statements(data, split), labelled)
    examples += labels.written()
    diligence, criteria = fit_diligence(statements, examples), fit_criteria(experts)
    click.echo(diligence.summary)

    folder = models / "statements"
    folder.mkdir(parents=True, exist_ok=True)
    config = msgspec.json.encode(StatementConfig(diligence.thresholds, criteria.thresholds))
    (folder / "config.json").write_bytes(msgspec.json.format(config) + b"\n")
    (folder / "README.md").write_bytes(_CARD.read_bytes())
    save_screen(diligence.screen, folder / "diligence.onnx")
    save_screen(criteria.alone, folder / "criteria.onnx")
    context = convert_sklearn(
        criteria.context,
        "context",
        initial_types=[("scores", FloatTensorType([None, criteria.context.n_features_in_]))],
        options={"zipmap": False},
        target_opset=17,
    )
    onnx.save(context, folder / "context.onnx")

    served = DiligenceModel(ModelFolder(folder)).confidences([example.candidate for example in examples])
    _check("due diligence", [served], diligence.confidences)
    model = CriteriaModel(ModelFolder(folder))
    _check("criteria", [model.confidences(statement.sentences) for statement in experts], criteria.confidences)


def _check(name: str, served: Sequence[np.ndarray], fitted: np.ndarray) -> None:
    if (gap := np.abs(np.vstack(served) - fitted).max()) > _TOLERANCE:
        raise DisagreementError(f"The ONNX model of {name} differs from scikit-learn's by {gap:.2g}.")
