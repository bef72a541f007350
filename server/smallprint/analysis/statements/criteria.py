"""Which of the things that the law asks for a statement reports."""

from collections.abc import Sequence
from pathlib import Path

from smallprint.reading.document import Clause
from smallprint.report import Criterion

TITLES = {
    "approval": "Approval by the board",
    "signature": "A director’s signature",
    "structure": "Company structure",
    "operations": "Operations",
    "supply_chains": "Supply chains",
    "risks": "Risks of modern slavery",
    "mitigation": "Steps to reduce the risks",
    "remediation": "Remedy for those harmed",
    "effectiveness": "How effectiveness is measured",
}


class CriteriaReader:
    def __init__(self, models: Path) -> None:
        pass

    def read(self, clauses: Sequence[Clause]) -> tuple[Criterion, ...]:
        return tuple(Criterion(id=name, title=title, evidence=()) for name, title in TITLES.items())
