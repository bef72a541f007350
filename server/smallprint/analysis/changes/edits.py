"""The differences that matter, as the rows that a reader sees, worst first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from smallprint.analysis.changes.effects import Shift, Stakes, effect_of
from smallprint.analysis.changes.phrases import NOWHERE
from smallprint.analysis.changes.segments import Segment
from smallprint.comparison import Effect

_EFFECTS = (Effect.WORSE, Effect.BETTER, Effect.NEUTRAL)
# Lengths of a row, in words. It may end at a heading once it is full enough, and at a paragraph once it is long.
_FULL_ENOUGH, _LONG, _LONGEST = 60, 250, 500
_LONGEST_WITH_A_CONCERN = 120


@dataclass(frozen=True)
class Edit:
    """Segments of each version. One side is empty for what was only added or only removed."""

    before: range = NOWHERE
    after: range = NOWHERE
    notes: tuple[str, ...] = ()
    stakes: Stakes = field(default_factory=Stakes)
    is_heading: bool = False

    @property
    def effect(self) -> Effect:
        return effect_of(self.stakes.shifts)


def grouped(edits: Sequence[Edit], before: Sequence[Segment], after: Sequence[Segment]) -> list[Edit]:
    """Joins added neighbours, and removed ones. A clause that brings a concern is never lost among the others."""
    rows = [edit for edit in edits if edit.before and edit.after]
    removed = {edit.before.start: edit.stakes for edit in edits if not edit.after}
    added = {edit.after.start: edit.stakes for edit in edits if not edit.before}
    rows += [Edit(before=span, stakes=stakes) for span, stakes in _rows(removed, before)]
    rows += [Edit(after=span, stakes=stakes) for span, stakes in _rows(added, after)]
    return [
        replace(row, is_heading=_are_headings(before, row.before) and _are_headings(after, row.after)) for row in rows
    ]


def _are_headings(segments: Sequence[Segment], indices: range) -> bool:
    return all(segments[index].is_heading for index in indices)


def worst_first(edits: Sequence[Edit]) -> list[Edit]:
    """Among edits of equal weight, every concern is heard once before any is heard again."""
    ordered = sorted(edits, key=_rank)
    turns: dict[str, int] = {}
    keyed = []
    for edit in ordered:
        turn = 0
        if shift := _deciding(edit):
            turn = turns[shift.concern.id] = turns.get(shift.concern.id, 0) + 1
        rank = _rank(edit)
        keyed.append(((*rank[:4], turn), edit))
    return [edit for _, edit in sorted(keyed, key=lambda item: item[0])]


def _deciding(edit: Edit) -> Shift | None:
    is_worse = edit.effect is Effect.WORSE
    return next((shift for shift in edit.stakes.shifts if shift.is_bad == is_worse), None)


def _rank(edit: Edit) -> tuple[float, ...]:
    """Neutral edits go by the subject that they touch, with changed figures and denials first and headings last."""
    shift = _deciding(edit)
    weight = shift.rank if shift else (min(edit.stakes.gravity, 2), edit.is_heading, not edit.notes, 0)
    return _EFFECTS.index(edit.effect), *weight, not edit.after, (edit.after or edit.before).start


def _rows(stakes: dict[int, Stakes], segments: Sequence[Segment]) -> Iterator[tuple[range, Stakes]]:
    for _, members in groupby(enumerate(sorted(stakes)), key=lambda member: member[1] - member[0]):
        run = [index for _, index in members]
        start, words, merged = run[0], 0, Stakes()
        for index in run:
            if index > start and not _belongs(segments, index, stakes[index], merged, words, start):
                yield range(start, index), merged
                start, words, merged = index, 0, Stakes()
            words += len(segments[index].words)
            merged = _merged(merged, stakes[index])
        yield range(start, run[-1] + 1), merged


def _belongs(segments: Sequence[Segment], index: int, own: Stakes, row: Stakes, words: int, start: int) -> bool:
    segment = segments[index]
    if index - start <= 2 and _are_headings(segments, range(start, index)):
        return True
    same_paragraph = segment.clause.paragraph == segments[index - 1].clause.paragraph
    if own.shifts or row.shifts:
        ours, theirs = ({shift.concern.id for shift in stakes.shifts} for stakes in (own, row))
        is_more_of_it = ours <= theirs and (same_paragraph or bool(ours))
        is_introduced = not theirs and segment.lead == start == index - 1
        return is_introduced or (is_more_of_it and words + len(segment.words) <= _LONGEST_WITH_A_CONCERN)
    return words < (_FULL_ENOUGH if segment.is_heading else _LONGEST if same_paragraph else _LONG)


def _merged(first: Stakes, second: Stakes) -> Stakes:
    surest: dict[str, Shift] = {}
    for shift in sorted((*first.shifts, *second.shifts), key=lambda shift: shift.rank):
        surest.setdefault(shift.concern.id, shift)
    return Stakes(tuple(surest.values()), min(first.gravity, second.gravity))


def with_stakes(edits: Sequence[Edit], stakes: Sequence[Stakes]) -> list[Edit]:
    return [replace(edit, stakes=own) for edit, own in zip(edits, stakes, strict=True)]
