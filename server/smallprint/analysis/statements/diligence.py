"""How a company keeps watch on its suppliers, sentence by sentence."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import structs

from smallprint.inference.folder import ModelFolder
from smallprint.inference.statements.models import DiligenceModel
from smallprint.inference.statements.rules import candidates
from smallprint.reading.document import Clause
from smallprint.report import Diligence, Option

TITLES = {
    Option.AUDIT_SELF: "Own audits or self-assessments of suppliers",
    Option.AUDIT_INDEPENDENT: "Independent audits of suppliers",
    Option.VISIT_SELF: "Own visits to suppliers’ sites",
    Option.VISIT_INDEPENDENT: "Independent visits to suppliers’ sites",
    Option.IN_DEVELOPMENT: "Planned, not yet done",
}

# The model knows a denial only by a plain "not" before the act, so it does not get to read these.
_ACT = r"(?:audit|visit|inspect)\w*"
_NOT_DONE = re.compile(
    rf"\b(?:unable to|decided against|rather than|instead of) (?:\w+ ){{0,3}}?{_ACT}(?: (?:or|and) {_ACT})?"
    rf"|\bnone of (?:\w+ ){{1,4}}(?:was|were|been|is|are) {_ACT}",
    re.IGNORECASE,
)


class DiligenceReader:
    def __init__(self, models: Path) -> None:
        self._model = DiligenceModel(ModelFolder(models / "statements"))

    def read(self, clauses: Sequence[Clause]) -> list[Diligence]:
        """In the order of the text. A sentence comes once for each option that it shows."""
        selected = candidates([structs.replace(clause, text=_NOT_DONE.sub("", clause.text)) for clause in clauses])
        return [
            Diligence(
                start=candidate.clause.start,
                end=candidate.clause.end,
                quote=candidate.clause.text,
                lead_in=candidate.clause.lead_in,
                option=option,
                title=TITLES[option],
                confidence=round(confidence, 3),
            )
            for candidate, row in zip(selected, self._model.confidences(selected).tolist(), strict=True)
            for (option, threshold), confidence in zip(self._model.thresholds.items(), row, strict=True)
            if confidence >= threshold
        ]
