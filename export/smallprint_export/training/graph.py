"""Writes the trained encoder as two int8 ONNX graphs, with ONNX Runtime's fused operators."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from onnxruntime.quantization import QuantType, quantize_dynamic

from smallprint_export.training.finetune import padded
from smallprint_export.training.network import EARLY_LAYERS, Network

_FUSED = "com.microsoft"


def save_encoder(network: Network, sample: Sequence[Sequence[int]], folder: Path) -> None:
    smoothing = _smoothing(network, sample)
    layers, served = network.bert.encoder.layer, sum(network.sizes[:-1])
    early = BertGraph(network.bert, smoothing)
    states = early.layers(early.embed("ids"), layers[:EARLY_LAYERS])
    outputs = [early.node("Identity", states, output="states"), early.head(states, network.heads["early"], served)]
    save_int8(early.model(["ids"], outputs), folder / "early.onnx")
    late = BertGraph(network.bert, smoothing)
    logits = late.head(late.layers("states", layers[EARLY_LAYERS:]), network.heads["late"], served)
    save_int8(late.model(["states"], [logits]), folder / "late.onnx")


def _smoothing(network: Network, sample: Sequence[Sequence[int]]) -> dict[Any, torch.Tensor]:
    """For each feed-forward matrix, what to divide its inputs by, as in SmoothQuant.

    A few channels are far larger than the rest, and would leave those only a few of the 256 steps.
    """
    matrices = [part.dense for layer in network.bert.encoder.layer for part in (layer.intermediate, layer.output)]
    peaks = {matrix: torch.ones(matrix.in_features) for matrix in matrices}

    def record(matrix: Any, inputs: tuple[torch.Tensor]) -> None:
        peaks[matrix] = peaks[matrix].maximum(inputs[0].abs().amax(dim=(0, 1)))

    with ExitStack() as hooks, torch.no_grad():
        for matrix in matrices:
            hooks.enter_context(matrix.register_forward_pre_hook(record))
        for piece in sample:
            network(*padded([piece]))
    return {matrix: (peak / peak.median()).clamp(min=1).sqrt() for matrix, peak in peaks.items()}


def save_int8(model: onnx.ModelProto, file: Path) -> None:
    quantize_dynamic(
        model,
        file,
        op_types_to_quantize=["MatMul", "Attention", "Gather"],
        weight_type=QuantType.QInt8,
        per_channel=True,
        reduce_range=True,  # without VNNI, full 8-bit weights overflow the 16-bit sums
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )


class BertGraph:
    def __init__(self, bert: Any, smoothing: dict[Any, torch.Tensor] | None = None) -> None:
        self._smoothing = smoothing or {}
        self._bert = bert
        self._config = bert.config
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []

    def node(self, kind: str, *inputs: str | torch.Tensor, output: str = "", **attributes: Any) -> str:
        output = output or f"value{len(self._nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self._nodes.append(helper.make_node(kind, names, [output], f"make_{output}", **attributes))
        return output

    def embed(self, ids: str) -> str:
        embeddings = self._bert.embeddings
        positions = embeddings.position_embeddings.weight + embeddings.token_type_embeddings.weight[0]
        length = self.node("Shape", ids, start=1)
        placed = self.node("Slice", positions[None], torch.tensor([0]), length, torch.tensor([1]))
        return self._add_and_normalise(self.node("Gather", embeddings.word_embeddings.weight, ids), placed, embeddings)

    def layers(self, states: str, layers: Any, *lengths: str) -> str:
        """Only a padded batch needs `lengths`."""
        for layer in layers:
            parts = [layer.attention.self.query, layer.attention.self.key, layer.attention.self.value]
            weight, bias = torch.cat([part.weight for part in parts]).T, torch.cat([part.bias for part in parts])
            heads = parts[0].out_features // layer.attention.self.attention_head_size
            attended = self.node("Attention", states, weight, bias, *lengths, domain=_FUSED, num_heads=heads)
            states = self._project(attended, states, layer.attention.output)
            widened = self._linear(states, layer.intermediate.dense)
            states = self._project(self.node("Gelu", widened, domain=_FUSED), states, layer.output)
        return states

    def head(self, states: str, head: Any, served: int) -> str:
        pools = [self.node(kind, states, axes=[1], keepdims=0) for kind in ("ReduceMean", "ReduceMax")]
        pooled = self.node("Concat", *pools, axis=1)
        # Unlike MatMul and Gemm, this is left in full precision.
        products = self.node("FusedMatMul", pooled, head.weight[:served].T, domain=_FUSED)
        return self.node("Add", products, head.bias[:served], output="logits")

    def model(self, inputs: list[str], outputs: list[str]) -> onnx.ModelProto:
        shapes: dict[str, tuple[int, list[int | str]]] = {
            "ids": (TensorProto.INT64, ["batch", "tokens"]),
            "lengths": (TensorProto.INT32, ["batch"]),
            "states": (TensorProto.FLOAT, ["batch", "tokens", self._config.hidden_size]),
            "logits": (TensorProto.FLOAT, ["batch", "columns"]),
        }
        ins, outs = (
            [helper.make_tensor_value_info(name, *shapes[name]) for name in names] for names in (inputs, outputs)
        )
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_FUSED, 1)]
        return helper.make_model(
            helper.make_graph(self._nodes, "bert", ins, outs, self._constants), opset_imports=opsets, ir_version=8
        )

    def _linear(self, values: str, matrix: Any) -> str:
        weight = matrix.weight
        if (divisors := self._smoothing.get(matrix)) is not None:
            values, weight = self.node("Mul", values, 1 / divisors), weight * divisors
        return self.node("Add", self.node("MatMul", values, weight.T), matrix.bias)

    def _project(self, values: str, residual: str, module: Any) -> str:
        return self._add_and_normalise(self._linear(values, module.dense), residual, module)

    def _add_and_normalise(self, values: str, residual: str, module: Any) -> str:
        # With Add in place of Sum, ONNX Runtime fuses these into SkipLayerNormalization, which is four times slower.
        norm = module.LayerNorm
        return self.node(
            "LayerNormalization", self.node("Sum", values, residual), norm.weight, norm.bias, epsilon=norm.eps
        )

    def _constant(self, tensor: torch.Tensor) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.ascontiguousarray(tensor.detach().numpy()), name))
        return name
