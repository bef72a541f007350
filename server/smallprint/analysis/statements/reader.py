"""Answers for one statement: first whether its text can be trusted, then what it says."""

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
        titles = {diligence.option: diligence.title for diligence in found}
        options = tuple(option for option in Option if option in titles)
        summary = _listed([titles[option] for option in options]) if options else _NONE_FOUND
        return StatementReading(
            Statement(options=options or (Option.NO,), problems=wordings, criteria=criteria),
            found,
            summary if is_whole else f"{summary} (from an incomplete or damaged text)",
        )


def _quoted(passage: P, document: Document) -> P:
    start, end = passage.start, passage.end
    return structs.replace(passage, quote=document.text[start:end], places=document.places(start, end))


def _listed(titles: list[str]) -> str:
    return "; ".join([titles[0], *(title[0].lower() + title[1:] for title in titles[1:])])
