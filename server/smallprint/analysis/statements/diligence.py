"""How a company keeps watch on its suppliers, sentence by sentence."""

from collections.abc import Sequence
from pathlib import Path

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


class DiligenceReader:
    def __init__(self, models: Path) -> None:
        self._model = DiligenceModel(ModelFolder(models / "statements"))

    def read(self, clauses: Sequence[Clause]) -> list[Diligence]:
        """In the order of the text. A sentence comes once for each option that it shows."""
        selected = candidates(clauses)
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
