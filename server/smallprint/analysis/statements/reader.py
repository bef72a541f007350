"""Answers for one statement: first whether its text can be trusted, then what it says."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from msgspec import structs

from smallprint.analysis.statements.criteria import CriteriaReader
from smallprint.analysis.statements.diligence import DiligenceReader
from smallprint.analysis.statements.quality import Problem, problems_in
from smallprint.analysis.statements.sentences import sentences_of
from smallprint.reading.document import Document, Page
from smallprint.report import Diligence, Option, Passage, Statement

P = TypeVar("P", bound=Passage)

_PRACTICES = {
    "audits of suppliers": (Option.AUDIT_SELF, Option.AUDIT_INDEPENDENT),
    "site visits": (Option.VISIT_SELF, Option.VISIT_INDEPENDENT),
}
_NONE_FOUND = "No audits or site visits of suppliers were found"
_NO_ANSWER = "No answer, because the text is incomplete or damaged"


class StatementReading(NamedTuple):
    statement: Statement
    due_diligence: tuple[Diligence, ...]
    summary: str


class StatementReader:
    def __init__(self, models: Path) -> None:
        self._diligence = DiligenceReader(models)
        self._criteria = CriteriaReader(models)

    def read(self, page: Page, document: Document, unread: str | None) -> StatementReading:
        """`unread` says why part of the document is missing or not understood."""
        problems = ([Problem(unread)] if unread else []) + problems_in(page, document)
        wordings = tuple(dict.fromkeys(problem.wording for problem in problems))
        is_whole = not any(problem.may_hide_evidence for problem in problems)
        sentences = sentences_of(document)
        found = tuple(_quoted(diligence, document) for diligence in self._diligence.read(sentences))
        if not found and not is_whole:
            return StatementReading(Statement(options=(), problems=wordings), (), _NO_ANSWER)
        criteria = tuple(
            structs.replace(criterion, evidence=tuple(_quoted(passage, document) for passage in criterion.evidence))
            for criterion in self._criteria.read(sentences)
        )
        options = tuple(option for option in Option if any(diligence.option is option for diligence in found))
        summary = _summary(options)
        return StatementReading(
            Statement(options=options or (Option.NO,), problems=wordings, criteria=criteria),
            found,
            summary if is_whole else f"{summary} (incomplete or damaged text)",
        )


def _quoted(passage: P, document: Document) -> P:
    start, end = passage.start, passage.end
    return structs.replace(passage, quote=document.text[start:end], places=document.places(start, end))


def _summary(options: Sequence[Option]) -> str:
    """Short enough for the banner: "Own and independent audits of suppliers; own site visits; more planned"."""
    parts = [
        f"{' and '.join(who)} {what}"
        for what, sides in _PRACTICES.items()
        if (who := [side for side, option in zip(("own", "independent"), sides, strict=True) if option in options])
    ]
    if Option.IN_DEVELOPMENT in options:
        parts.append("more planned" if parts else "audits or site visits are planned, not yet done")
    return "; ".join(parts).capitalize() or _NONE_FOUND
