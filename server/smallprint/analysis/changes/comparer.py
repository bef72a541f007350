"""The one pipeline from two pages to their comparison."""

import threading
from collections.abc import Sequence
from pathlib import Path

from smallprint.analysis.changes.alignment import Alignment, Bond, align
from smallprint.analysis.changes.editions import Edition
from smallprint.analysis.changes.edits import Edit, grouped, with_stakes, worst_first
from smallprint.analysis.changes.effects import stakes_of
from smallprint.analysis.changes.essence import essence, without_pointers
from smallprint.analysis.changes.judging import Difference, Judge
from smallprint.analysis.changes.summary import foreign_summary, summary, translation_summary
from smallprint.analysis.changes.translation.comparing import Translations
from smallprint.analysis.changes.wording.meaning import Meaning
from smallprint.analysis.scanner import Scanner
from smallprint.bundle import bundled
from smallprint.comparison import Change, ChangeKind, Comparison
from smallprint.reading import Page, build_document, read_text
from smallprint.reading.language import languages_of
from smallprint.sides import blaming

_RELISTED = "The same words now stand under something else"
_REINTRODUCED = "What introduces it changed"
_SHARED_BY_ONE_LANGUAGE = 0.6
_SAMPLE = 20_000  # characters


class Comparer:
    """One comparer can serve many threads. Its own models are loaded on first use."""

    def __init__(self, scanner: Scanner, models: Path | None = None) -> None:
        self._scanner = scanner
        self._models = models or bundled("models")
        self._loading = threading.Lock()
        self._loaded_meaning: Meaning | None = None
        self._translations = Translations(self._models)

    def compare(self, before: Page, after: Page, *, sources: tuple[str, str]) -> Comparison:
        """Raises `SideError` for a side that has no text, is too long or could not be read in full."""
        with blaming("before"):
            old = Edition(before, sources[0])
        with blaming("after"):
            new = Edition(after, sources[1])
        is_translation = _are_in_two_languages(old, new)
        if is_translation:
            changes = self._translations.changes(old.document, new.document)
            line = translation_summary(changes)
        else:
            is_english = _are_english(old, new)
            changes = self._changes(old, new, is_english=is_english)
            line = summary(changes) if is_english else foreign_summary(changes)
        return Comparison(
            material=bool(changes),
            summary=line,
            is_translation=is_translation,
            changes=tuple(changes),
            before=old.version,
            after=new.version,
        )

    def _changes(self, old: Edition, new: Edition, *, is_english: bool) -> list[Change]:
        alignment = align(old.segments, new.segments)
        judge = Judge(self._meaning, sum(len(segment.words) for segment in (*old.segments, *new.segments)))
        edits: list[Edit] = []
        if alignment.removed:
            edits += [Edit(before=range(i, i + 1)) for i in old.not_in(new.margins, alignment.removed)]
        if alignment.added:
            edits += [Edit(after=range(i, i + 1)) for i in new.not_in(old.margins, alignment.added)]
        edits += _rewordings(judge, old, new, alignment, is_english=is_english, is_material=bool(edits))
        if is_english and edits:
            edits += _under_changed_lead_ins(old, new, alignment, edits)
            stakes = stakes_of(self._scanner, old.segments, new.segments, [(e.before, e.after) for e in edits])
            edits = [e for e in with_stakes(edits, stakes) if e.stakes.shifts or _REINTRODUCED not in e.notes]
        rows = worst_first(grouped(edits, old.segments, new.segments))
        return [_change(judge, old, new, row, is_english=is_english) for row in rows]

    def _meaning(self) -> Meaning:
        with self._loading:
            self._loaded_meaning = self._loaded_meaning or Meaning(self._models)
            return self._loaded_meaning


def _rewordings(
    judge: Judge, old: Edition, new: Edition, alignment: Alignment, *, is_english: bool, is_material: bool
) -> list[Edit]:
    """The aligned segments that differ in meaning."""
    wordings = {
        link: (without_pointers(old.quote(link.before)), without_pointers(new.quote(link.after)))
        for link in alignment.links
        if is_english and link.bond is not Bond.RELISTED
    }
    if old.languages.foreign or new.languages.foreign:
        wordings = {link: pair for link, pair in wordings.items() if not _is_foreign(" ".join(pair))}
    differences = judge.differences(
        list(wordings.values()), is_material=is_material or len(wordings) < len(alignment.links)
    )
    judged = dict(zip(wordings, differences, strict=True))
    edits = []
    for link in alignment.links:
        differs, notes = judged.get(link, Difference(True, (_RELISTED,) if link.bond is Bond.RELISTED else ()))
        if not differs:
            continue
        if link.bond is Bond.REPLACED and len(old.segments) + len(new.segments) > 2:
            edits += [Edit(before=link.before), Edit(after=link.after)]
        else:
            edits.append(Edit(link.before, link.after, notes))
    return edits


def _change(judge: Judge, old: Edition, new: Edition, edit: Edit, *, is_english: bool) -> Change:
    before, after = old.passage(edit.before), new.passage(edit.after)
    return Change(
        kind=ChangeKind.REWORDED if before and after else ChangeKind.ADDED if after else ChangeKind.REMOVED,
        effect=edit.effect,
        before=before,
        after=after,
        before_lead_in=old.lead_in(edit.before, in_full=_RELISTED in edit.notes),
        after_lead_in=new.lead_in(edit.after, in_full=_RELISTED in edit.notes),
        gained=tuple(shift.concern for shift in edit.stakes.shifts if shift.is_gained),
        lost=tuple(shift.concern for shift in edit.stakes.shifts if not shift.is_gained),
        notes=edit.notes,
        phrases=judge.phrases((before.quote, after.quote), is_english=is_english) if before and after else (),
    )


def _under_changed_lead_ins(old: Edition, new: Edition, alignment: Alignment, edits: Sequence[Edit]) -> list[Edit]:
    """Items that kept their words while "We will never:" became "We may:". They are shown if a concern shifted."""
    old_changed = {index for edit in edits for index in edit.before}
    new_changed = {index for edit in edits for index in edit.after}
    return [
        Edit(range(first, first + 1), range(second, second + 1), (_REINTRODUCED,))
        for first, second in alignment.kept
        if old.segments[first].lead in old_changed or new.segments[second].lead in new_changed
        if old.segments[first].clause.lead_in != new.segments[second].clause.lead_in
    ]


def _are_in_two_languages(old: Edition, new: Edition) -> bool:
    """The detector can slip on a line or two, so texts that share most of their words are in one language."""
    if None in (old.languages.main, new.languages.main) or old.languages.main == new.languages.main:
        return False
    first, second = (set(essence(edition.document.text[:_SAMPLE])) for edition in (old, new))
    return len(first & second) < _SHARED_BY_ONE_LANGUAGE * min(len(first), len(second))


def _are_english(old: Edition, new: Edition) -> bool:
    """A text too short to tell counts as English if it is written like it."""
    languages = {old.languages.main, new.languages.main}
    letters = (letter for edition in (old, new) for letter in edition.document.text if letter.isalpha())
    return "en" in languages or (languages == {None} and all(map(str.isascii, letters)))


def _is_foreign(text: str) -> bool:
    return languages_of(build_document(read_text(text))).foreign is not None
