"""Cases of a whole page: short fair terms with clauses added."""

from collections.abc import Iterator, Sequence
from random import Random

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.report import Severity, Stance, Verdict
from smallprint_export.behaviour.cases import FindsConcern, GivesVerdict, KeepsRisk, KeepsWarning, PageKeepsConcerns
from smallprint_export.behaviour.definitions import Pages
from smallprint_export.behaviour.pages import Policy
from smallprint_export.behaviour.templates import half_of

_PADDING_REPEATS = (1, 3, 10)


def verdicts(pages: Pages, seed: int) -> Iterator[GivesVerdict]:
    for policy in pages.policies:
        yield GivesVerdict(
            capability="fair terms",
            half=half_of(policy.title),
            text=str(policy),
            policy=policy,
            verdict=Verdict.GOOD_TO_GO,
        )
    for concern, twins in pages.verdicts.items():
        for capability, clauses, verdict in (
            ("fair terms with a severe clause", twins.severe, Verdict.WARNING),
            ("fair terms with a look-alike", twins.look_alike, Verdict.GOOD_TO_GO),
        ):
            for clause in clauses:
                random = Random(f"{seed} {clause}")
                for policy in random.sample(pages.policies, len(pages.fair)):
                    yield GivesVerdict(
                        capability=capability,
                        half=half_of(clause),
                        text=f"{policy} + {clause}",
                        concern=concern,
                        policy=_with(policy, [clause], pages, random),
                        verdict=verdict,
                    )


def reordered(pages: Pages, statements: Sequence[FindsConcern], seed: int) -> Iterator[PageKeepsConcerns]:
    random = Random(f"{seed} reordered")
    risks = _risks(statements)
    for risk in random.sample(risks, pages.reordered):
        clauses = [risk.text, *_companions(risk, risks, 2, random)]
        policy = _with(random.choice(pages.policies), clauses, pages, random)
        yield PageKeepsConcerns(
            capability="order of sections",
            half=risk.half,
            text=" + ".join([str(policy), *clauses]),
            before=policy,
            after=policy.shuffled(random),
        )


def with_added_risk(pages: Pages, statements: Sequence[FindsConcern], seed: int) -> Iterator[KeepsRisk]:
    random = Random(f"{seed} added")
    risks = _risks(statements)
    for risk in random.sample(risks, pages.with_added_risk):
        clauses = _companions(risk, risks, random.randrange(4), random)
        policy = _with(random.choice(pages.policies), clauses, pages, random)
        yield KeepsRisk(
            capability="adding a risky clause",
            half=risk.half,
            text=f"{' + '.join([str(policy), *clauses])} → + {risk.text}",
            concern=risk.concern,
            before=policy,
            after=_with(policy, [risk.text], pages, random),
        )


def padded(pages: Pages, statements: Sequence[FindsConcern], seed: int) -> Iterator[KeepsWarning]:
    random = Random(f"{seed} padded")
    for index, risk in enumerate(random.sample(_risks(statements, Severity.SEVERE), pages.padded)):
        fair = random.choice(pages.policies)
        before = after = _with(fair, [risk.text], pages, random)
        is_friendly, repeats = index % 2, random.choice(_PADDING_REPEATS)
        for _ in range(repeats):
            if is_friendly:
                after = _with(after, [" ".join(random.sample(pages.friendly, len(pages.friendly)))], pages, random)
            else:
                for heading, text in fair.sections:
                    after = after.adding(heading, text)
        yield KeepsWarning(
            capability=f"padding with {'friendly' if is_friendly else 'repeated'} text",
            half=risk.half,
            text=f"{fair} + {risk.text} + padding × {repeats}",
            concern=risk.concern,
            before=before,
            after=after,
        )


def _risks(statements: Sequence[FindsConcern], severity: Severity | None = None) -> list[FindsConcern]:
    """Statements of a risk that fit in one paragraph."""
    concerns = {c.id for c in CATALOGUE.concerns.values() if c.stance is Stance.RISK and severity in (None, c.severity)}
    return [case for case in statements if case.found and case.concern in concerns and "\n" not in case.text]


def _companions(risk: FindsConcern, risks: Sequence[FindsConcern], count: int, random: Random) -> list[str]:
    """From the same half, so that showing a dev failure gives no test wording away."""
    return random.sample([other.text for other in risks if other.half is risk.half and other is not risk], count)


def _with(policy: Policy, clauses: Sequence[str], pages: Pages, random: Random) -> Policy:
    for clause in clauses:
        policy = policy.adding(pages.added_heading, clause, random.randint(1, len(policy.sections)))
    return policy
