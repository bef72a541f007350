"""The ways of turning a mention into numbers that the comparison tries."""

from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
import yaml
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from smallprint.inference.mentions import Mention
from smallprint_export.practices.examples import KINDS
from smallprint_export.practices.training import MentionFeatures

_BATCH = 32


class Representation(Protocol):
    def fit(self, mentions: Sequence[Mention]) -> "Representation": ...

    def transform(self, mentions: Sequence[Mention]) -> Any: ...


def representations(data: Path, encoder: str) -> dict[str, Callable[[], Representation]]:
    def tfidf(longest: int) -> TfidfVectorizer:
        return TfidfVectorizer(ngram_range=(1, longest), min_df=4, sublinear_tf=True)

    return {
        "counts": lambda: WholeClause(CountVectorizer(min_df=4)),
        "TF-IDF 1": lambda: WholeClause(tfidf(1)),
        "TF-IDF 1-2": lambda: WholeClause(tfidf(2)),
        "TF-IDF 1-3": lambda: WholeClause(tfidf(3)),
        "TF-IDF 1-2 + strings": lambda: WholeClause(tfidf(2), IndicativeStrings(data / "app350" / "features.yml")),
        "embeddings": lambda: WholeClause(Embeddings(encoder)),
        "words by place": MentionFeatures,
    }


class WholeClause:
    """The clause's text through each vectoriser, beside the kind of data and whether it is denied."""

    def __init__(self, *vectorisers: Any) -> None:
        self.vectorisers = vectorisers

    def fit(self, mentions: Sequence[Mention]) -> "WholeClause":
        for vectoriser in self.vectorisers:
            vectoriser.fit(_texts(mentions))
        return self

    def transform(self, mentions: Sequence[Mention]) -> Any:
        facts = np.array([[*(m.kind == kind for kind in KINDS), bool(m.denial)] for m in mentions])
        parts = [facts, *(vectoriser.transform(_texts(mentions)) for vectoriser in self.vectorisers)]
        return sparse.hstack(list(map(sparse.csr_matrix, parts)), format="csr", dtype=np.float32)


class IndicativeStrings:
    """Whether a clause has each of the strings that APP-350's authors list."""

    def __init__(self, file: Path) -> None:
        listed = yaml.safe_load(file.read_text(encoding="utf-8"))
        groups = [*(kind["features"] for kind in listed["data_types"]), *listed["modalities"].values()]
        # Mentions hold stems, so a string is matched without its last "s" too.
        self.strings = sorted(
            {text.removesuffix("s") for group in (*groups, *listed["parties"].values()) for text in group}
        )

    def fit(self, texts: Sequence[str]) -> None:
        pass

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([[string in text for string in self.strings] for text in texts])


class Embeddings:
    """Mean-pooled states of a pretrained encoder."""

    def __init__(self, name: str) -> None:
        self.name = name

    def fit(self, texts: Sequence[str]) -> None:
        pass

    def size(self) -> int:
        """In int8, as it would ship."""
        return int(_encoder(self.name)[1].num_parameters())

    def transform(self, texts: Sequence[str]) -> np.ndarray:
        import torch

        tokenizer, model = _encoder(self.name)
        distinct = sorted(set(texts), key=lambda text: (len(text), text))
        vectors: dict[str, np.ndarray] = {}
        for start in range(0, len(distinct), _BATCH):
            batch = distinct[start : start + _BATCH]
            inputs = tokenizer(batch, padding=True, truncation=True, max_length=128, return_tensors="pt")
            with torch.inference_mode():
                summed = (model(**inputs).last_hidden_state * inputs["attention_mask"][..., None]).sum(dim=1)
            vectors.update(zip(batch, torch.nn.functional.normalize(summed).numpy(), strict=True))
        return np.array([vectors[text] for text in texts])


@cache
def _encoder(name: str) -> tuple[Any, Any]:
    from transformers import AutoModel, AutoTokenizer

    return AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)


def _texts(mentions: Sequence[Mention]) -> list[str]:
    return [" ".join(filter(None, mention.words)) for mention in mentions]
