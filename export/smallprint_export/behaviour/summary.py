"""What a run reports. The terminal, the HTML page and the JSON file all show this."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from smallprint_export.behaviour.cases import Type
from smallprint_export.behaviour.results import TARGETS, Outcome, Results, Tally
from smallprint_export.behaviour.templates import Half


@dataclass(frozen=True)
class Measure:
    name: str
    target: float
    all: Tally
    test_half: Tally


@dataclass(frozen=True)
class Failure:
    half: Half
    concern: str | None
    text: str
    observed: str


@dataclass(frozen=True)
class Capability:
    name: str
    type: Type
    all: Tally
    test_half: Tally
    failures: list[Failure]


@dataclass(frozen=True)
class Summary:
    model: str
    seed: int
    quick: bool
    cases: int
    failure_rates: dict[str, float]
    measures: list[Measure]
    capabilities: list[Capability]


def summarise(results: Results, shown: Collection[Half]) -> Summary:
    """Every case is counted, but only failures of the `shown` halves are quoted."""
    groups: dict[tuple[str, Type], list[Outcome]] = defaultdict(list)
    for outcome in results.outcomes:
        groups[outcome.case.capability, outcome.case.type].append(outcome)
    overall, test_half = results.tallies(), results.tallies(Half.TEST)
    measures = [Measure(name, target, overall[name], test_half[name]) for name, target in TARGETS.items()]
    capabilities = [
        Capability(name, test_type, Tally.of(outcomes), Tally.of(outcomes, Half.TEST), _failures(outcomes, shown))
        for (name, test_type), outcomes in groups.items()
    ]
    return Summary(
        results.model,
        results.seed,
        results.quick,
        len(results.outcomes),
        results.failure_rates(),
        measures,
        capabilities,
    )


def _failures(outcomes: list[Outcome], shown: Collection[Half]) -> list[Failure]:
    return [
        Failure(outcome.case.half, outcome.case.concern, outcome.case.text, outcome.check.observed)
        for outcome in outcomes
        if not outcome.check.passed and outcome.case.half in shown
    ]
