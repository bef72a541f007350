"""How a company keeps watch on its suppliers, sentence by sentence."""

from collections.abc import Sequence
from pathlib import Path

from smallprint.inference.statements_rules import OPTIONS, by_keywords, candidates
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
        pass

    def read(self, clauses: Sequence[Clause]) -> list[Diligence]:
        return [
            Diligence(start=c.clause.start, end=c.clause.end, quote=c.clause.text, lead_in=c.clause.lead_in, option=o, title=TITLES[o], confidence=0.5)
            for c in candidates(clauses)
            for o in OPTIONS
            if o in by_keywords(c)
        ]
