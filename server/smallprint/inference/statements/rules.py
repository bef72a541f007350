"""The keyword rules: they select the sentences on due diligence, and are the baseline that the model must beat."""

from collections.abc import Sequence
from dataclasses import dataclass

from smallprint.inference.statements.cues import cues, is_on_topic
from smallprint.reading.document import Clause
from smallprint.report import Option

OPTIONS: tuple[Option, ...] = tuple(option for option in Option if option is not Option.NO)

LONGEST = 1500  # characters read of a sentence; more than that is a page that lost its full stops
_BEFORE = 3  # clauses of context


@dataclass(frozen=True)
class Candidate:
    """A selected clause, and the cues in and around it."""

    clause: Clause
    cues: Sequence[str]
    lead_in: Sequence[str]
    before: Sequence[str]


def candidates(clauses: Sequence[Clause]) -> list[Candidate]:
    return [
        Candidate(
            clause,
            cues(clause.text[:LONGEST]),
            cues(clause.lead_in),
            [cue for earlier in clauses[max(0, index - _BEFORE) : index] for cue in cues(earlier.text[-LONGEST:])],
        )
        for index, clause in enumerate(clauses)
        if is_on_topic(clause.text[:LONGEST])
    ]


def by_keywords(candidate: Candidate) -> set[Option]:
    said = {*candidate.cues, *candidate.lead_in}
    audits, visits = bool(said & {"AUDIT", "AUDITOR"}), bool(said & {"VISIT", "ONSITE", "SURPRISE"})
    if not (audits or visits or "FORM" in said) or not said & {"SUPPLIER", "SITE", "SCHEME"} or said & {"RIGHT", "MAY"}:
        return set()
    if said & {"PLAN", "FUTURE"} and "CONTINUE" not in said:
        return {Option.IN_DEVELOPMENT}
    if is_denial(candidate.cues):
        return set()
    outsider = bool(said & {"OUTSIDER", "SCHEME"})
    insider = not outsider or "INSIDER" in said
    found = {
        Option.AUDIT_SELF: "FORM" in said or (audits and insider),
        Option.AUDIT_INDEPENDENT: audits and outsider,
        Option.VISIT_SELF: visits and insider,
        Option.VISIT_INDEPENDENT: visits and outsider,
    }
    return {option for option, holds in found.items() if holds}


def is_denial(words: Sequence[str]) -> bool:
    return any(word == "NOT" and {"AUDIT", "VISIT"} & {*words[at : at + 6]} for at, word in enumerate(words))
