"""Joins our labels, which are offsets, to the clauses that the pipeline finds in the corpus's text."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from smallprint.analysis.statements.sentences import sentences_of
from smallprint.inference.statements.rules import OPTIONS, Candidate, by_keywords, candidates
from smallprint.reading import build_document, read_text
from smallprint.reading.document import Clause
from smallprint.reading.origins import utf16_length
from smallprint.report import Option
from smallprint_export.corpora import rows
from smallprint_export.corpora.slavery import ExpertStatement

FOLDER = Path(__file__).parent / "labelled"

_UNSURE = 0.5
_BY_RULE = 0.3  # the weight of a label that nobody corrected


class Label(msgspec.Struct, frozen=True, kw_only=True):
    options: frozenset[Option]
    unsure: frozenset[Option] = frozenset()

    def targets(self) -> list[float]:
        return [1.0 if option in self.options else _UNSURE * (option in self.unsure) for option in OPTIONS]


class Span(Label, frozen=True):
    start: int
    end: int


class AimsLabel(Label, frozen=True):
    statement: str
    position: int


class Labelled(msgspec.Struct, frozen=True):
    id: str
    spans: list[Span]
    company: str = ""  # shared by the statements of one company, and by near-copies

    def targets(self) -> np.ndarray:
        return np.asarray(np.max([[0.0] * len(OPTIONS), *(span.targets() for span in self.spans)], axis=0))


@dataclass(frozen=True)
class Example:
    candidate: Candidate
    targets: list[float]
    weight: float = 1.0
    statement: str | None = None  # none for a sentence that is only trained on


def labelled(split: str, folder: Path = FOLDER) -> list[Labelled]:
    return [msgspec.convert(row, Labelled) for row in rows(folder / f"{split}.jsonl")]


def examples_in(statement: Labelled, text: str) -> Iterator[Example]:
    """Every selected clause starts with the rules' labels, which a span that was read then corrects."""
    document = build_document(read_text(text))
    spans = [(utf16_length(text[: span.start]), utf16_length(text[: span.end]), span) for span in statement.spans]
    for candidate in candidates(sentences_of(document)):
        places = document.places(candidate.clause.start, candidate.clause.end)
        first, last = places[0].start, places[-1].end
        read = [
            span.targets()
            for start, end, span in spans
            if min(end, last) - max(start, first) > min(end - start, last - first) / 2
        ]
        if read:
            yield Example(candidate, np.max(read, axis=0).tolist(), statement=statement.id)
        else:
            by_rule = by_keywords(candidate)
            yield Example(candidate, [float(option in by_rule) for option in OPTIONS], _BY_RULE, statement.id)


def aims_examples(statements: Sequence[ExpertStatement], folder: Path = FOLDER) -> Iterator[Example]:
    """The experts labelled these sentences with criteria only, so their options are ours."""
    labels = (msgspec.convert(row, AimsLabel) for row in rows(folder / "aims.jsonl"))
    read = {(label.statement, label.position): label for label in labels}
    for statement in statements:
        # The corpus has no offsets, so a clause starts at its sentence's number.
        clauses = [Clause(text, position, position + 1) for position, text in enumerate(statement.sentences)]
        for candidate in candidates(clauses):
            if label := read.get((statement.id, candidate.clause.start)):
                yield Example(candidate, label.targets())


def written() -> Iterator[Example]:
    for group in tomllib.loads((FOLDER / "written.toml").read_text(encoding="utf-8"))["group"]:
        targets = [float(option in group["options"]) for option in OPTIONS]
        items = group["sentences"].strip().splitlines()
        lead_ins = group.get("lead_ins", [""])
        for index, item in enumerate(items):
            for lead_in in sorted({lead_ins[(index + step) % len(lead_ins)] for step in (0, 1)}):
                for candidate in candidates([Clause(item, 0, len(item), lead_in)]):
                    yield Example(candidate, targets)
