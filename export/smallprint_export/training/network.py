"""The encoder as it is trained: a BERT with one head after its first layers and one after its last."""

import torch
from tokenizers import Regex, Tokenizer, normalizers
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from smallprint_export.training.outputs import Outputs

BASE = "sentence-transformers/all-MiniLM-L6-v2"
EARLY_LAYERS = 2


class Network(nn.Module):
    def __init__(self, base: str, outputs: Outputs) -> None:
        super().__init__()
        # On a CPU, dropout takes two fifths of the time; more examples in that time regularise better.
        # Fused attention would take half of it in bfloat16.
        self.bert = AutoModel.from_pretrained(
            base, hidden_dropout_prob=0, attention_probs_dropout_prob=0, attn_implementation="eager"
        )
        self.bert.pooler = None
        # Frozen, so that words missing from the training text keep their place among the others.
        self.bert.embeddings.word_embeddings.requires_grad_(False)
        self.sizes = outputs.sizes
        self.heads = nn.ModuleDict(
            {name: nn.Linear(2 * self.bert.config.hidden_size, sum(self.sizes)) for name in ("early", "late")}
        )
        for name, parameter in self.heads.named_parameters():
            nn.init.zeros_(parameter)
            if name.endswith("bias"):
                nn.init.constant_(parameter[: self.sizes[0]], -4.5)  # labels are rare

    def forward(self, ids: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        hidden_padding = (mask[:, None, None, :] - 1) * 1e4
        states = [self.bert.embeddings(input_ids=ids)]
        for layer in self.bert.encoder.layer:
            states.append(layer(states[-1], hidden_padding))
        return self.heads["early"](_pool(states[EARLY_LAYERS], mask)), self.heads["late"](_pool(states[-1], mask))


def base_tokenizer(base: str) -> Tokenizer:
    tokenizer = Tokenizer.from_str(AutoTokenizer.from_pretrained(base).backend_tokenizer.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    tokenizer.normalizer = normalizers.Sequence(
        [
            normalizers.NFKC(),
            normalizers.Replace(Regex("[‘’]"), "'"),
            normalizers.Replace(Regex("[“”]"), '"'),
            normalizers.BertNormalizer(lowercase=True),
        ]
    )
    return tokenizer


def _pool(states: Tensor, mask: Tensor) -> Tensor:
    """The mean gives the gist; the maximum keeps three words that matter in a long list."""
    present = mask.unsqueeze(-1).bool()
    mean = (states * present).sum(1) / present.sum(1)
    return torch.cat([mean, states.masked_fill(~present, -1e4).amax(1)], dim=1)
