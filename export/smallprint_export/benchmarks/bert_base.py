"""The yardstick for speed: fp32 BERT-base in ONNX Runtime, fused, on all cores, in length-sorted batches."""

from collections.abc import Sequence

import numpy as np
import onnxruntime
from transformers import AutoModel

from smallprint_export.training.finetune import padded
from smallprint_export.training.graph import BertGraph
from smallprint_export.training.network import base_tokenizer

_NAME = "google-bert/bert-base-uncased"
_BATCH = 8  # larger batches of one page's sentences lose more to padding than they gain
_LONGEST = 512


class BertBase:
    def __init__(self) -> None:
        bert = AutoModel.from_pretrained(_NAME)
        graph = BertGraph(bert)
        graph.node("Identity", graph.layers(graph.embed("ids"), bert.encoder.layer, "lengths"), output="states")
        options = onnxruntime.SessionOptions()
        # Spinning threads would take the cores from the scan that is timed next.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            graph.model(["ids", "lengths"], ["states"]).SerializeToString(), options
        )
        self._tokenizer = base_tokenizer(_NAME)

    def read(self, sentences: Sequence[str]) -> int:
        """Returns how many tokens that was."""
        encodings = self._tokenizer.encode_batch_fast(list(sentences))
        pieces = sorted((encoding.ids[:_LONGEST] for encoding in encodings), key=len)
        for start in range(0, len(pieces), _BATCH):
            ids, mask = padded(pieces[start : start + _BATCH])
            self._session.run(None, {"ids": ids.numpy(), "lengths": mask.sum(1).numpy().astype(np.int32)})
        return sum(map(len, pieces))
