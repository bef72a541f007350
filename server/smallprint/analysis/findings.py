"""From the confidences of each clause to the findings of a document."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.inference.scorer import Matrix
from smallprint.reading.document import Clause
from smallprint.report import Finding, Passage

_NEIGHBOURHOOD = 2  # clauses on either side
_SURE = 0.8  # a doubtful clause is worth painting only if it is the best evidence of its concern
_DEADLINE = re.compile(r"\b(?:days?|months?)\b", re.IGNORECASE)

Hits = dict[str, dict[int, float]]  # label -> index of a clause -> confidence


def find(
    clauses: Sequence[Clause], confidences: Matrix, labels: Sequence[str], thresholds: Mapping[str, float]
) -> list[Finding]:
    """A label without a threshold is never found."""
    hits: Hits = {}
    for row, column in np.argwhere(confidences >= [thresholds.get(label, np.inf) for label in labels]).tolist():
        hits.setdefault(labels[column], {})[row] = float(confidences[row, column])
    hits = _without_qualified(hits, clauses)
    surest = {label: max(found.values()) for label, found in hits.items()}
    ways_out = _ways_out(hits, clauses)
    findings = [
        Finding(
            concern=concern.id,
            title=concern.title,
            stance=concern.stance,
            severity=concern.severity,
            topic=concern.topic,
            confidence=round(confidence, 4),
            start=clauses[index].start,
            end=clauses[index].end,
            quote=clauses[index].text,
            lead_in=clauses[index].lead_in,
            way_out=ways_out.get(concern.id),
        )
        for concern in CATALOGUE.standing(hits.keys())
        for index, confidence in hits[concern.id].items()
        if not concern.is_painted or confidence >= min(_SURE, surest[concern.id])
    ]
    return sorted(findings, key=lambda finding: finding.start)


def _without_qualified(hits: Hits, clauses: Sequence[Clause]) -> Hits:
    """Drops half a thought: "We may change these terms at any time", where the paragraph goes on to promise notice."""
    kept = dict(hits)
    for concern in CATALOGUE.concerns.values():
        if concern.id in hits and concern.qualified_by in hits:
            near = {
                (clauses[index].paragraph, index + step)
                for index in hits[concern.qualified_by]
                for step in range(-_NEIGHBOURHOOD, _NEIGHBOURHOOD + 1)
            }
            kept[concern.id] = {
                i: value for i, value in hits[concern.id].items() if (clauses[i].paragraph, i) not in near
            }
    return {label: found for label, found in kept.items() if found}


def _ways_out(hits: Hits, clauses: Sequence[Clause]) -> dict[str, Passage]:
    """The most useful statement of each way out: one with its deadline, else the surest."""
    passages = {}
    for way_out in CATALOGUE.ways_out.values():
        if found := hits.get(way_out.id):
            *_, index = max((bool(_DEADLINE.search(clauses[i].text)), value, i) for i, value in found.items())
            clause = clauses[index]
            passages.update(dict.fromkeys(way_out.of, Passage(start=clause.start, end=clause.end, quote=clause.text)))
    return passages
