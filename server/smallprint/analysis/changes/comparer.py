"""The one pipeline from two pages to their comparison."""

from pathlib import Path

from smallprint.analysis.scanner import Scanner
from smallprint.comparison import Change, ChangeKind, Comparison, Effect, Version
from smallprint.errors import InputError
from smallprint.reading import Page, build_document
from smallprint.reading.clauses import split_clauses
from smallprint.reading.language import languages_of
from smallprint.report import Passage


class Comparer:
    def __init__(self, scanner: Scanner, models: Path | None = None) -> None:
        self._scanner = scanner

    def compare(self, before: Page, after: Page, *, sources: tuple[str, str]) -> Comparison:
        documents = [build_document(page) for page in (before, after)]
        for page, document, source in zip((before, after), documents, sources, strict=True):
            if page.unread or not document.text:
                raise InputError(f"{source}: {page.unread or 'There is no text to compare.'}")
        old, new = (
            {c.text: Passage(start=c.start, end=c.end, quote=c.text) for c in split_clauses(d)} for d in documents
        )
        changes = [
            Change(kind=ChangeKind.ADDED, effect=Effect.NEUTRAL, before=None, after=new[text])
            for text in new
            if text not in old
        ] + [
            Change(kind=ChangeKind.REMOVED, effect=Effect.NEUTRAL, before=old[text], after=None)
            for text in old
            if text not in new
        ]
        first, second = (
            Version(source=source, language=languages_of(document).main, text=document.text)
            for source, document in zip(sources, documents, strict=True)
        )
        return Comparison(
            material=bool(changes),
            summary=f"{len(changes)} changes",
            is_translation=False,
            changes=tuple(changes),
            before=first,
            after=second,
        )
