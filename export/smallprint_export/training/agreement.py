"""Checks that the exported graphs say what the trained models say, on real text."""

from collections.abc import Sequence

import numpy as np
import torch
from scipy.special import expit

from smallprint.inference.cascade import Graphs
from smallprint.inference.pieces import Pieces
from smallprint_export.training.finetune import padded
from smallprint_export.training.linear import Screen
from smallprint_export.training.network import Network
from smallprint_export.training.outputs import LABELS

_MOST_SCREEN_GAP = 0.01
_MOST_CHANGED_CLAUSES = 0.02


class DisagreementError(Exception):
    pass


def check_agreement(graphs: Graphs, screen: Screen, network: Network, texts: Sequence[str]) -> dict[str, float]:
    pieces = Pieces.of(texts, graphs.tokenizer).ids
    screen_gap = float(np.abs(graphs.screen(pieces) - screen.decision_function(pieces)).max())
    with torch.no_grad():
        trained = np.array([[logits[0].numpy() for logits in network(*padded([piece]))] for piece in pieces])
    exported = graphs.encode_fully(pieces).swapaxes(0, 1)
    before, after = (expit(logits[..., : len(LABELS)]) for logits in (trained, exported))
    # Rounding may tip a confidence that sits on the fence; it may not carry one across it.
    changed = float((((before > 0.5) != (after > 0.5)) & (np.abs(before - after) > 0.1)).any(axis=(1, 2)).mean())
    if screen_gap > _MOST_SCREEN_GAP or changed > _MOST_CHANGED_CLAUSES:
        raise DisagreementError(
            f"ONNX disagrees with the trained models: the screen by {screen_gap:.3f}, "
            f"the encoder on {changed:.1%} of clauses."
        )
    return {"screen_largest_logit_gap": round(screen_gap, 4), "int8_changed_clauses": round(changed, 4)}
