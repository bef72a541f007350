"""Judges the findings of one or more documents together."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec

from smallprint.analysis.catalogue import CATALOGUE, Concern, Question
from smallprint.analysis.risk import RiskModel, risk_shares
from smallprint.errors import InputError
from smallprint.report import Answer, ConcernShare, Judgement, Override, Reply, Severity, Stance, Verdict

_NAMED_IN_SUMMARY = 2


class Evidence(msgspec.Struct, frozen=True):
    """The part of a finding that a verdict needs."""

    concern: str
    confidence: Annotated[float, msgspec.Meta(ge=0, le=1)]
    quote: str = ""
    way_out: Any = None


class Reading(msgspec.Struct, frozen=True):
    """The part of a report that a verdict needs."""

    verdict: Verdict
    reason: str | None = None
    findings: tuple[Evidence, ...] = ()


class VerdictConfig(msgspec.Struct):
    thresholds: dict[str, float]
    risk: RiskModel
    prevalence: dict[str, float]  # the share of services in which each concern is found


def judge(
    readings: Sequence[Reading], config: VerdictConfig, threshold: float, overrides: Mapping[str, Override]
) -> Judgement:
    evidence = sorted((found for reading in readings for found in reading.findings), key=lambda found: found.confidence)
    surest = {found.concern: found for found in evidence}
    check_choices(threshold, [*surest, *overrides])
    shares = risk_shares({name: found.confidence for name, found in surest.items()}, config.risk, overrides)
    risk = round(sum(shares.values(), 0.0), 4)
    concerns = sorted(
        (
            _share(c, shares.get(c.id, 0.0), config.prevalence[c.id], overrides.get(c.id))
            for c in CATALOGUE.standing(surest.keys())
        ),
        key=_worst_first,
    )
    unread = [r.reason or "A document could not be read." for r in readings if r.verdict is Verdict.CANNOT_TELL]
    reason = next(iter(unread), None) if readings else "There was no document to read."
    # What was read can be enough for a warning, but never for an all-clear.
    if risk >= threshold and len(unread) < len(readings):
        verdict, reason = Verdict.WARNING, None
    else:
        verdict = Verdict.CANNOT_TELL if reason else Verdict.GOOD_TO_GO
    return Judgement(
        verdict=verdict,
        reason=reason,
        risk=None if reason else risk,
        threshold=threshold,
        summary=reason or _summary(verdict, concerns),
        concerns=tuple(concerns),
        answers=tuple(_answer(q, surest) for q in CATALOGUE.questions) if len(unread) < len(readings) else (),
    )


def check_choices(threshold: float, concerns: Sequence[str]) -> None:
    if not 0 <= threshold <= 1:
        raise InputError(f"The threshold must be between 0 and 1, not {threshold}.")
    if unknown := [name for name in concerns if name not in CATALOGUE.concerns]:
        raise InputError(f"There is no concern called {unknown[0][:80]!r}.")


def _share(concern: Concern, share: float, prevalence: float, override: Override | None) -> ConcernShare:
    in_ten = round(prevalence * 10)
    return ConcernShare(
        id=concern.id,
        title=concern.title,
        explanation=concern.explanation,
        stance=concern.stance,
        severity=concern.severity,
        topic=concern.topic,
        share=round(share, 4),
        how_common=f"in {in_ten} of 10 services" if in_ten else "in fewer than 1 of 10 services",
        override=override,
    )


def _worst_first(concern: ConcernShare) -> tuple[bool, int, int, float]:
    chosen = [Override.WARN, None, Override.IGNORE].index(concern.override)
    return concern.stance is Stance.PROTECTION, chosen, list(Severity).index(concern.severity), -concern.share


def _summary(verdict: Verdict, concerns: Sequence[ConcernShare]) -> str:
    risks = [c for c in concerns if c.stance is Stance.RISK and c.override is not Override.IGNORE]
    notable = [c for c in risks if c.severity is not Severity.MINOR or c.override is Override.WARN]
    titles = [c.title[0].lower() + c.title[1:] for c in notable or (risks if verdict is Verdict.WARNING else ())]
    if not titles:
        return "Your threshold warns on every page" if verdict is Verdict.WARNING else "No serious concerns found"
    named, others = titles[:_NAMED_IN_SUMMARY], len(titles[_NAMED_IN_SUMMARY:])
    listed = f"{', '.join(named)} and {others} more" if others else " and ".join(named)
    return listed[0].upper() + listed[1:] if verdict is Verdict.WARNING else f"Worth knowing: {listed}"


def _answer(question: Question, surest: Mapping[str, Evidence]) -> Answer:
    replies = {question.yes: Reply.YES, question.no: Reply.NO}
    for concern in CATALOGUE.standing(surest.keys() & replies.keys()):
        found = surest[concern.id]
        reply = replies[concern.id]
        return Answer(
            question=question.text,
            answer=Reply.UNLESS_YOU_OPT_OUT if found.way_out else reply,
            wording=reply.capitalize() + (", unless you opt out" if found.way_out else ""),
            stance=concern.stance,
            concern=concern.id,
            quote=found.quote,
        )
    return Answer(question=question.text, answer=Reply.NOT_FOUND, wording="Not found")
