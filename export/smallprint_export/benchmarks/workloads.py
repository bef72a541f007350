"""The inputs that `bench times` gives to every interface."""

import random
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path

from smallprint_export.corpora import rows, slavery

SMALL, USUAL, TEN_TIMES = SIZES = ("small", "usual", "ten times")
FEATURES = ("scan", "badge", "explain", "diff", "statements")
CLAUSE_LABEL = "shares-for-marketing"
FRENCH = "\n" + "Nous conservons vos données personnelles pendant toute la durée de votre abonnement. " * 20

# In characters. The usual is near the median of its corpus.
_POLICY = {SMALL: 3_000, USUAL: 20_000}
_STATEMENT = {SMALL: 2_500, USUAL: 6_300}
_CLAUSE = {SMALL: 70, USUAL: 180}
_EDITED_SHARE = 0.1
_SHARING = re.compile(r"We (?:may |also )*(?:share|disclose)[^.\n]*(?:third.part|partners)[^.\n]*\.")


@dataclass(frozen=True)
class Workload:
    size: str
    text: str  # a privacy policy
    edited_text: str
    statement: str
    clause: str  # one to explain for CLAUSE_LABEL

    @property
    def html(self) -> str:
        return _page("Privacy Policy", self.text)

    @property
    def edited_html(self) -> str:
        return _page("Privacy Policy", self.edited_text)

    @property
    def statement_html(self) -> str:
        return _page("Modern Slavery Statement", self.statement)


@dataclass(frozen=True)
class Timing:
    interface: str
    feature: str
    size: str
    seconds: float
    megabytes: float | None = None


def policies(data: Path, split: str) -> list[str]:
    """One English privacy policy for each service."""
    return list(
        {
            row["service_id"]: row["text"]
            for row in rows(data / "tosdr/documents.jsonl.xz")
            if (row["split"], row["lang"]) == (split, "en") and "privacy policy" in row["name"].lower()
        }.values()
    )


def workloads(data: Path, split: str, size: str, count: int) -> list[Workload]:
    """Small or usual workloads, all different. The statements have no split."""
    texts = policies(data, split)
    statements = slavery.texts(data).values()
    sources = (
        (texts, _POLICY),
        ((text for text in statements if "Modern Slavery Act" in text), _STATEMENT),
        ((clause for text in texts for clause in _SHARING.findall(text)), _CLAUSE),
    )
    chosen = (nearest(candidates, lengths[size])[:count] for candidates, lengths in sources)
    return [
        Workload(size, text, "\n".join(rewritten(text.splitlines(), _EDITED_SHARE)), statement, clause)
        for text, statement, clause in zip(*chosen, strict=True)
    ]


def joined(ten: Sequence[Workload]) -> Workload:
    return Workload(
        TEN_TIMES,
        "\n".join(part.text for part in ten),
        "\n".join(part.edited_text for part in ten),
        "\n".join(part.statement for part in ten),
        " ".join(part.clause for part in ten),
    )


def with_french(workload: Workload) -> Workload:
    """For a warm-up: the language detector is loaded only by a text that common English words do not settle."""
    return replace(workload, text=workload.text + FRENCH, statement=workload.statement + FRENCH)


def nearest(texts: Iterable[str], length: int) -> list[str]:
    """The distinct texts, those closest to this length first."""
    return sorted(dict.fromkeys(texts), key=lambda text: abs(len(text) - length))


def rewritten(paragraphs: list[str], share: float) -> list[str]:
    """In this share of the paragraphs, and the longest, one word in eight is replaced. A tenth of those move."""
    chance = random.Random(0)
    vocabulary = sorted({word for text in paragraphs for word in text.split() if word.isalpha() and word.islower()})
    longest = max(paragraphs, key=len)
    staying: list[str] = []
    moved: list[str] = []
    for text in paragraphs:
        if chance.random() >= share and text != longest:
            staying.append(text)
            continue
        words = (chance.choice(vocabulary) if w.isalpha() and chance.random() < 1 / 8 else w for w in text.split())
        (moved if chance.random() < 0.1 else staying).append(" ".join(words))
    return staying + moved


def _page(title: str, text: str) -> str:
    paragraphs = "\n".join(f"<p>{escape(line)}</p>" for line in text.splitlines() if line.strip())
    return f'<!doctype html><meta charset="utf-8"><title>{title}</title><main><h1>{title}</h1>\n{paragraphs}</main>'
