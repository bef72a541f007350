"""What each edit gains or loses, and so whether it is for the worse."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.changes.segments import Segment
from smallprint.analysis.scanner import Scanner, findings_in
from smallprint.comparison import ChangedConcern, Effect
from smallprint.reading.clauses import wording
from smallprint.report import Severity, Stance

_CLEAR_SHIFT = 0.3  # a small rewording moves a confidence by less, though it may cross the threshold
_SURE_IF_MINOR = 0.5  # minor concerns have low thresholds, which suit a folded list and not an alarm
_SURE_IF_FAMILIAR = 0.8
_TRACE = 0.05
_SEVERITIES = list(Severity)


@dataclass(frozen=True)
class Shift:
    """One concern that an edit gained or lost."""

    concern: ChangedConcern
    is_gained: bool
    is_news: bool  # the other version has it nowhere
    confidence: float

    @property
    def is_bad(self) -> bool:
        return self.is_gained == (self.concern.stance is Stance.RISK)

    @property
    def rank(self) -> tuple[bool, bool, int, float]:
        """The weightiest sorts first."""
        severity = self.concern.severity
        return severity is Severity.MINOR, not self.is_news, _SEVERITIES.index(severity), -self.confidence


class Stakes(NamedTuple):
    shifts: tuple[Shift, ...] = ()  # weightiest first
    gravity: int = len(_SEVERITIES)  # the place in `Severity` of the gravest concern on either side, shifted or not


def effect_of(shifts: Sequence[Shift]) -> Effect:
    """Good news does not offset bad news, unless the bad is minor and the good is not."""
    weighty = [shift for shift in shifts if shift.concern.severity is not Severity.MINOR] or shifts
    if not weighty:
        return Effect.NEUTRAL
    return Effect.WORSE if any(shift.is_bad for shift in weighty) else Effect.BETTER


class _Reading:
    """One version as a scan reads it. Unchanged clauses are scored only once an edit turns out to shift something."""

    def __init__(self, scanner: Scanner, segments: Sequence[Segment], changed: Iterable[int]) -> None:
        self._scanner, self._segments = scanner, segments
        self._thresholds = np.array([scanner.config.thresholds.get(label, np.inf) for label in scanner.scorer.labels])
        self._rows = self._score(changed)

    def confidences(self, indices: range) -> dict[str, float]:
        rows = [self._rows[index] for index in indices if index in self._rows]
        return dict(zip(self._scanner.scorer.labels, np.max(rows, axis=0).tolist(), strict=True)) if rows else {}

    @cached_property
    def found(self) -> Mapping[str, set[int]]:
        """Where each concern and way out starts."""
        clauses = [segment.clause for segment in self._segments if segment.is_read]
        starts = defaultdict(set)
        for finding in findings_in(clauses, self._scanner.scorer, self._scanner.config.thresholds):
            starts[finding.concern].add(finding.start)
        for index, row in self._score(range(len(self._segments))).items():
            for column in np.flatnonzero(row >= self._thresholds).tolist():
                if (label := self._scanner.scorer.labels[column]) in CATALOGUE.ways_out:
                    starts[label].add(self._segments[index].clause.start)
        return dict(starts)

    def shows(self, label: str, indices: range) -> bool:
        """A scan leaves out a risk that the next clause takes back, and a protection that a risk contradicts."""
        return any(self._segments[index].clause.start in self.found.get(label, ()) for index in indices)

    def _score(self, indices: Iterable[int]) -> dict[int, np.ndarray]:
        clauses = {index: self._segments[index].clause for index in indices if self._segments[index].is_read}
        rows = self._scanner.scorer.confidences([wording(c.text, c.lead_in) for c in clauses.values()])
        return dict(zip(clauses, rows, strict=True))


def stakes_of(
    scanner: Scanner, before: Sequence[Segment], after: Sequence[Segment], edits: Sequence[tuple[range, range]]
) -> list[Stakes]:
    old = _Reading(scanner, before, (index for indices, _ in edits for index in indices))
    new = _Reading(scanner, after, (index for _, indices in edits for index in indices))
    thresholds = {label: value for label, value in scanner.config.thresholds.items() if label in _CONCERNS}
    shifts, gravities = [], []
    for old_indices, new_indices in edits:
        was, now = old.confidences(old_indices), new.confidences(new_indices)
        own, gravity = [], Stakes().gravity
        for label, threshold in thresholds.items():
            low, high = sorted((was.get(label, 0), now.get(label, 0)))
            if high < threshold:
                continue
            gravity = min(gravity, _SEVERITIES.index(_CONCERNS[label].severity))
            is_gained = now.get(label, 0) == high
            holder, indices, other = (new, new_indices, old) if is_gained else (old, old_indices, new)
            if low < threshold and high - low >= _CLEAR_SHIFT and holder.shows(label, indices):
                shift = Shift(_CONCERNS[label], is_gained, label not in other.found, high)
                is_vaguer = bool(old_indices and new_indices) and _may_only_be_vaguer(shift, low)
                if _is_sure(shift) and not is_vaguer and _has_a_use(label, old, new):
                    own.append(shift)
        shifts.append(own)
        gravities.append(gravity)
    return [Stakes(own, gravity) for own, gravity in zip(_net(shifts), gravities, strict=True)]


def _is_sure(shift: Shift) -> bool:
    """One mention more or less of a minor risk that both versions have says nothing."""
    if shift.concern.stance is Stance.PROTECTION:
        return shift.is_bad or shift.is_news or shift.confidence >= _SURE_IF_FAMILIAR
    if shift.concern.severity is Severity.MINOR:
        return shift.is_news and shift.confidence >= _SURE_IF_MINOR
    return shift.is_news or shift.confidence >= _SURE_IF_FAMILIAR


def _may_only_be_vaguer(shift: Shift, remaining: float) -> bool:
    """A false comfort is the worse fault: a rewording sheds a risk only if no trace of it is left anywhere."""
    return not (shift.is_gained or shift.is_bad) and (remaining >= _TRACE or not shift.is_news)


def _has_a_use(label: str, old: _Reading, new: _Reading) -> bool:
    """A way out that comes with its risk is no gain, and one that goes with it is no loss."""
    way_out = CATALOGUE.ways_out.get(label)
    return way_out is None or any(risk in old.found and risk in new.found for risk in way_out.of)


def _net(shifts: Sequence[Sequence[Shift]]) -> list[tuple[Shift, ...]]:
    """A concern that one edit loses and another gains has moved, in words too new to be aligned."""
    moves: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    placed = ((edit, shift) for edit, own in enumerate(shifts) for shift in own)
    for edit, shift in sorted(placed, key=lambda item: -item[1].confidence):
        moves[shift.concern.id][shift.is_gained].append(edit)
    moved = {(edit, label) for label, ends in moves.items() for pair in zip(*ends, strict=False) for edit in pair}
    return [
        tuple(sorted((s for s in own if (edit, s.concern.id) not in moved), key=lambda shift: shift.rank))
        for edit, own in enumerate(shifts)
    ]


def _changed_concerns() -> dict[str, ChangedConcern]:
    """A way out counts as a protection, as weighty as the risk that it escapes."""
    concerns = {
        c.id: ChangedConcern(id=c.id, title=c.title, stance=c.stance, severity=c.severity)
        for c in CATALOGUE.concerns.values()
    }
    for way_out in CATALOGUE.ways_out.values():
        risk = concerns[way_out.of[0]]
        concerns[way_out.id] = ChangedConcern(
            id=way_out.id, title=f"A way to opt out of “{risk.title}”", stance=Stance.PROTECTION, severity=risk.severity
        )
    return concerns


_CONCERNS = _changed_concerns()
