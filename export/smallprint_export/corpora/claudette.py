"""CLAUDETTE: every sentence of a contract, labelled with its unfair categories."""

import re
from dataclasses import dataclass
from pathlib import Path

from smallprint_export.corpora import rows

CATEGORIES = ("ltd", "ter", "ch", "cr", "use", "law", "j", "a")
_BEHIND_OTHER = frozenset({"use", "law", "j"})
_TREEBANK = {"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]", "``": '"', "''": '"', " n't": "n't"}


@dataclass(frozen=True)
class Sentence:
    text: str
    labels: frozenset[str]
    unknown: frozenset[str] = frozenset()
    in_benchmark: bool = True


def unfair_tos(data: Path, split: str) -> list[Sentence]:
    return [
        Sentence(row["original_text"] or _untokenise(row["text"]), frozenset(row["labels"]))
        for row in rows(data / "claudette/tos50_sentences.jsonl.xz")
        if row["split"] == split
    ]


def training_sentences(data: Path) -> list[Sentence]:
    """UNFAIR-ToS's training split, and what the larger corpora add outside its dev and test contracts."""
    sentences = unfair_tos(data, "train")
    seen = {_letters(s.text) for s in (*sentences, *unfair_tos(data, "dev"), *unfair_tos(data, "test"))}
    for name in ("multi50_en", "tos100"):
        for row in rows(data / f"claudette/{name}_sentences.jsonl.xz"):
            text, labels = _untokenise(row["text"]), frozenset(row["labels"])
            if row["lexglue_split"] not in (None, "train") or _letters(text) in seen:
                continue
            seen.add(_letters(text))
            unknown = _BEHIND_OTHER if "other" in labels else frozenset()
            if not row.get("labels_complete", True):
                unknown = frozenset(CATEGORIES)
            sentences.append(Sentence(text, labels & set(CATEGORIES), unknown - labels, in_benchmark=False))
    return sentences


def _untokenise(text: str) -> str:
    for token, natural in _TREEBANK.items():
        text = text.replace(token, natural)
    return text


def _letters(text: str) -> str:
    return re.sub(r"[^a-z]", "", text.lower())
