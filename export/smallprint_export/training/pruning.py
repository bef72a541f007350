"""Slims the encoder: drops the attention heads and feed-forward units that the others can best stand in for.

It is Optimal Brain Surgeon on whole units, as in ZipLM (Kurtic, Frantar and Alistarh 2023).
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

from smallprint_export.training.network import Network

_HEADS_KEPT, _UNITS_KEPT = 2 / 3, 1 / 3
_DAMPING = 1e-3


@torch.no_grad()
def prune(network: Network, sample: Sequence[Sequence[int]]) -> None:
    """Each layer is refitted to give its old output from its new input, so that errors do not pile up."""
    bert = network.bert
    old = new = [bert.embeddings(input_ids=torch.tensor([piece])) for piece in sample]
    for layer in bert.encoder.layer:
        attention = layer.attention.self
        old_attended = [layer.attention(states)[0] for states in old]
        wanted = [layer.attention.output.dense(attention(states)[0]) + states for states in old]
        inputs = [attention(states)[0] for states in new]
        kept = _refit(layer.attention.output, inputs, wanted, new, attention.attention_head_size, _HEADS_KEPT)
        for name in ("query", "key", "value"):
            setattr(attention, name, _rows(getattr(attention, name), kept))

        new = [layer.attention(states)[0] for states in new]
        wanted = [layer.output.dense(layer.intermediate(states)) + states for states in old_attended]
        kept = _refit(layer.output, [layer.intermediate(states) for states in new], wanted, new, 1, _UNITS_KEPT)
        layer.intermediate.dense = _rows(layer.intermediate.dense, kept)
        old = [layer.output.LayerNorm(states) for states in wanted]
        new = [layer.feed_forward_chunk(states) for states in new]


def _refit(
    module: Any, inputs: list[Tensor], wanted: list[Tensor], residuals: list[Tensor], unit: int, share: float
) -> Tensor:
    """Replaces `module.dense` by the least-squares fit on the best groups of `unit` columns, and returns those."""
    given, goal = torch.cat(inputs, dim=1)[0], (torch.cat(wanted, dim=1) - torch.cat(residuals, dim=1))[0]
    centred = given - given.mean(dim=0)
    gram = (centred.T @ centred).double()
    inverse = torch.linalg.inv(gram + _DAMPING * gram.diag().mean() * torch.eye(len(gram)))
    weights = inverse @ (centred.T @ goal).double()
    alive = torch.arange(len(gram)).view(-1, unit)
    for _ in range(len(alive) - max(1, round(len(alive) * share))):
        blocks = torch.linalg.inv(inverse[alive[:, :, None], alive[:, None, :]])
        cheapest = (weights[alive] * (blocks @ weights[alive])).sum(dim=(1, 2)).argmin()
        dropped, spread = alive[cheapest], inverse[:, alive[cheapest]] @ blocks[cheapest]
        weights.addmm_(spread, weights[dropped], alpha=-1)
        inverse.addmm_(spread, inverse[dropped], alpha=-1)
        alive = alive[torch.arange(len(alive)) != cheapest]
    kept = alive.flatten()
    fitted = weights[kept].float()
    module.dense = _linear(fitted.T, goal.mean(dim=0) - given.mean(dim=0)[kept] @ fitted)
    return kept


def _rows(linear: nn.Linear, kept: Tensor) -> nn.Linear:
    return _linear(linear.weight[kept], linear.bias[kept])


def _linear(weight: Tensor, bias: Tensor) -> nn.Linear:
    linear = nn.Linear(weight.shape[1], weight.shape[0])
    linear.weight, linear.bias = nn.Parameter(weight.contiguous()), nn.Parameter(bias)
    return linear
