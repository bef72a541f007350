"""Trains the divergence head on edited contracts, with the encoder frozen."""

import random
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper

from smallprint.inference.folder import ModelFolder
from smallprint.inference.multilingual.encoder import MultilingualEncoder
from smallprint.inference.multilingual.head import DivergenceHead, HeadConfig
from smallprint.inference.multilingual.install import encoder_folder
from smallprint.inference.scorer import Matrix
from smallprint_export.training.agreement import DisagreementError
from smallprint_export.translation import edits

# Chosen on REFreSD's tuning rows (`bench translations --tuning`), and on three held-out contracts.
CONFIG = HeadConfig(word_threshold=0.06, times_usual=7, least_tolerance=6, most_tolerance=36, margin=0.08)
_WIDTH, _DILATIONS = 32, (1, 1, 2, 4)
_EPOCHS, _BATCH, _RATE = 6, 64, 6e-3
_TOLERANCE = 1e-4

Sentence = tuple[Matrix, Matrix]  # its features and its marks


def train_translation(data: Path, models: Path) -> None:
    """Needs the encoder that `smallprint translations install` prepares."""
    encoder, chance = MultilingualEncoder(encoder_folder()), random.Random(0)
    sentences = [
        sentence
        for contract in edits.contracts(data)
        for example in edits.examples(encoder, edits.faithful_pairs(encoder, *contract), chance)
        for sentence in sides(example)
    ]
    fit(sentences, models / "translation")


def sides(example: edits.Example) -> list[Sentence]:
    return [(example.likeness.features(), example.left), (example.likeness.mirrored().features(), example.right)]


def fit(sentences: Sequence[Sentence], folder: Path) -> None:
    torch.manual_seed(0)
    inputs = [len(sentences[0][0]), *[_WIDTH] * (len(_DILATIONS) - 1)]
    layers = [
        torch.nn.Conv1d(width, _WIDTH, 3, padding=dilation, dilation=dilation)
        for width, dilation in zip(inputs, _DILATIONS, strict=True)
    ]
    last = torch.nn.Conv1d(_WIDTH, 1, 1)
    network = torch.nn.Sequential(*(part for layer in layers for part in (layer, torch.nn.ReLU())), last)
    _optimise(network, _batches(sentences))

    folder.mkdir(parents=True, exist_ok=True)
    onnx.save(_graph([*layers, last]), folder / "model.onnx")
    (folder / "config.json").write_bytes(msgspec.json.format(msgspec.json.encode(CONFIG)) + b"\n")
    (folder / "README.md").write_bytes(files(__package__).joinpath("card.md").read_bytes())

    head = DivergenceHead(ModelFolder(folder))
    for features, _ in sentences[::50]:
        trained = network(torch.from_numpy(features)).sigmoid()[0].detach().numpy()
        if (gap := np.abs(head.read(features) - trained).max()) > _TOLERANCE:
            raise DisagreementError(f"The ONNX translation head differs from PyTorch's by {gap:.2g}.")


def _batches(sentences: Sequence[Sentence]) -> list[tuple[torch.Tensor, torch.Tensor]]:
    """Of one length each, so that no padding reaches the convolutions."""
    by_length: dict[int, list[Sentence]] = {}
    for sentence in random.Random(0).sample(sentences, len(sentences)):
        by_length.setdefault(len(sentence[1]), []).append(sentence)
    batches = [group[start : start + _BATCH] for group in by_length.values() for start in range(0, len(group), _BATCH)]
    return [
        (torch.tensor(np.array([one for one, _ in batch])), torch.tensor(np.array([marks for _, marks in batch])))
        for batch in batches
    ]


def _optimise(network: torch.nn.Module, batches: Sequence[tuple[torch.Tensor, torch.Tensor]]) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _RATE, total_steps=_EPOCHS * len(batches))
    for _ in range(_EPOCHS):
        for index in torch.randperm(len(batches)).tolist():
            features, marks = batches[index]
            loss = torch.nn.functional.binary_cross_entropy_with_logits(network(features)[:, 0], marks, reduction="sum")
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()
            schedule.step()


def _graph(layers: Sequence[torch.nn.Conv1d]) -> onnx.ModelProto:
    nodes, constants, values = [], [], "features"
    for index, layer in enumerate(layers):
        own = [
            numpy_helper.from_array(part.detach().numpy(), f"{name}{index}") for name, part in layer.named_parameters()
        ]
        constants += own
        inputs = [values, *(constant.name for constant in own)]
        activation, values = ("Sigmoid", "confidences") if layer is layers[-1] else ("Relu", f"active{index}")
        nodes += [
            helper.make_node("Conv", inputs, [f"sums{index}"], dilations=layer.dilation, pads=[*layer.padding] * 2),
            helper.make_node(activation, [f"sums{index}"], [values]),
        ]
    ends = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, width, "words"])]
        for name, width in (("features", layers[0].in_channels), ("confidences", 1))
    ]
    graph = helper.make_graph(nodes, "translation", ends[0], ends[1], constants)
    return helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
