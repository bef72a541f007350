"""The outcome of a run, and its failure rates."""

from collections.abc import Iterable
from dataclasses import dataclass

from smallprint_export.behaviour.cases import Case, Check, Type
from smallprint_export.behaviour.templates import Half

NEGATION = "negation"
TARGETS = {
    Type.MINIMUM_FUNCTIONALITY.value: 0.05,
    NEGATION: 0.02,
    Type.INVARIANCE.value: 0.03,
    Type.DIRECTION.value: 0.01,
}


@dataclass(frozen=True)
class Outcome:
    case: Case
    check: Check


@dataclass(frozen=True)
class Tally:
    failed: int
    cases: int

    @classmethod
    def of(cls, outcomes: Iterable[Outcome], half: Half | None = None) -> "Tally":
        passes = [outcome.check.passed for outcome in outcomes if half in (None, outcome.case.half)]
        return cls(passes.count(False), len(passes))

    @property
    def rate(self) -> float:
        return self.failed / self.cases if self.cases else 0.0

    def __str__(self) -> str:
        return f"{self.rate:.1%} ({self.failed}/{self.cases})" if self.cases else ""


@dataclass(frozen=True)
class Results:
    model: str
    seed: int
    quick: bool
    outcomes: tuple[Outcome, ...]

    def tallies(self, half: Half | None = None) -> dict[str, Tally]:
        """Keyed as `TARGETS`. Negation is a part of minimum functionality with a stricter target of its own."""
        return {
            measure: Tally.of(
                (o for o in self.outcomes if (o.case.negates if measure == NEGATION else o.case.type == measure)), half
            )
            for measure in TARGETS
        }

    def failure_rates(self, half: Half | None = None) -> dict[str, float]:
        return {measure: tally.rate for measure, tally in self.tallies(half).items()}
