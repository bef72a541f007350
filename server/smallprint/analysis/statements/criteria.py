"""Which of the things that the law asks for a statement reports."""

from collections.abc import Sequence
from pathlib import Path

from smallprint.inference.folder import ModelFolder
from smallprint.inference.statements.models import CriteriaModel
from smallprint.reading.document import Clause
from smallprint.report import Criterion, Passage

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

_MOST_EVIDENCE = 3


class CriteriaReader:
    def __init__(self, models: Path) -> None:
        self._model = CriteriaModel(ModelFolder(models / "statements"))

    def read(self, clauses: Sequence[Clause]) -> tuple[Criterion, ...]:
        """Takes a whole statement, since a sentence is judged with its neighbours. The surest evidence comes first."""
        confidences = self._model.confidences([clause.text for clause in clauses])
        criteria = []
        for (name, threshold), column in zip(self._model.thresholds.items(), confidences.T, strict=True):
            surest = [clauses[row] for row in (-column).argsort()[:_MOST_EVIDENCE] if column[row] >= threshold]
            evidence = tuple(Passage(start=clause.start, end=clause.end, quote=clause.text) for clause in surest)
            criteria.append(Criterion(id=name, title=TITLES[name], evidence=evidence))
        return tuple(criteria)
