"""The head that scores words, and the two graphs of the model folder."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from smallprint.inference.scorer import Matrix

_MEMBERS = 6
_HIDDEN = 48
_VIEW = 8  # how much of a word's vector the head sees: with more, it learns the examples by heart
_BLIND = 0.4  # the share of words whose vectors are hidden in training, as an unknown word's in effect are
_VECTOR_SCALE = 4.0
_EMBEDDING_WIDTH = 192


class _Layer(nn.Module):
    """A linear layer for each member, side by side."""

    def __init__(self, inputs: int, outputs: int, bias: float = 0) -> None:
        super().__init__()
        self.weight = nn.Parameter(torch.empty(_MEMBERS, inputs, outputs).uniform_(-1, 1) / inputs**0.5)
        self.bias = nn.Parameter(torch.full((_MEMBERS, 1, outputs), float(bias)))

    def forward(self, values: Tensor) -> Tensor:
        return torch.baddbmm(self.bias, values.expand(_MEMBERS, -1, -1), self.weight)


class Head(nn.Module):
    """A few small perceptrons, whose logits are averaged."""

    def __init__(self, evidence: Tensor, width: int) -> None:
        super().__init__()
        self.mean, self.spread = evidence.mean(dim=0), evidence.std(dim=0) + 0.05
        self.word, self.gap = _Layer(width, _VIEW), _Layer(width, _VIEW)
        self.facts, self.views = _Layer(evidence.shape[1], _HIDDEN), _Layer(3 * _VIEW, _HIDDEN)
        self.hidden, self.out = _Layer(_HIDDEN, _HIDDEN), _Layer(_HIDDEN, 1, bias=-2)

    def forward(self, evidence: Tensor, own: Tensor, counterpart: Tensor) -> Tensor:
        """Logits by member and word."""
        own, counterpart = own * _VECTOR_SCALE, counterpart * _VECTOR_SCALE
        views = torch.cat([self.word(own), self.word(counterpart), self.gap((own - counterpart).abs())], dim=2)
        if self.training:
            views = views * (torch.rand(*views.shape[:2], 1) > _BLIND)
        hidden = (self.facts((evidence - self.mean) / self.spread) + self.views(views)).relu()
        logits: Tensor = self.out(self.hidden(hidden).relu())[..., 0]
        return logits


class _Graph:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, kind: str, *inputs: str | Tensor, **attributes: int | list[int]) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"value{len(self._nodes)}"], **attributes))  # type: ignore[arg-type]
        return str(self._nodes[-1].output[0])

    def layer(self, layer: _Layer, values: str) -> str:
        return self.node("Add", self.node("MatMul", values, layer.weight), layer.bias)

    def save(self, file: Path, inputs: Mapping[str, int], output: str) -> None:
        ins = [helper.make_tensor_value_info(name, kind, None) for name, kind in inputs.items()]
        outs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None)]
        graph = helper.make_graph(self._nodes, file.stem, ins, outs, self._constants)
        onnx.save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), file)

    def _constant(self, tensor: Tensor) -> str:
        self._constants.append(numpy_helper.from_array(tensor.detach().numpy(), f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)


def save_head(head: Head, file: Path) -> None:
    graph = _Graph()
    own, counterpart = (graph.node("Mul", name, torch.tensor(_VECTOR_SCALE)) for name in ("own", "counterpart"))
    gap = graph.node("Abs", graph.node("Sub", own, counterpart))
    views = [graph.layer(head.word, own), graph.layer(head.word, counterpart), graph.layer(head.gap, gap)]
    facts = graph.layer(head.facts, graph.node("Div", graph.node("Sub", "evidence", head.mean), head.spread))
    hidden = graph.node("Relu", graph.node("Add", facts, graph.layer(head.views, graph.node("Concat", *views, axis=2))))
    logits = graph.layer(head.out, graph.node("Relu", graph.layer(head.hidden, hidden)))
    inputs = dict.fromkeys(("evidence", "own", "counterpart"), TensorProto.FLOAT)
    graph.save(file, inputs, graph.node("ReduceMean", logits, axes=[0, 2], keepdims=0))


def save_embeddings(table: Matrix, file: Path) -> None:
    """Its principal components, in int8 with a scale for each token."""
    centred = table - table.mean(axis=0)
    _, axes = np.linalg.eigh(centred.T @ centred)
    reduced = torch.tensor(centred @ axes[:, -_EMBEDDING_WIDTH:])
    scales = reduced.abs().amax(dim=1, keepdim=True) / 127
    graph = _Graph()
    steps = graph.node("Gather", (reduced / scales).round().to(torch.int8), "ids")
    vectors = graph.node("Mul", graph.node("Cast", steps, to=TensorProto.FLOAT), graph.node("Gather", scales, "ids"))
    graph.save(file, {"ids": TensorProto.INT64}, vectors)
