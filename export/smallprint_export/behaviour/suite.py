"""Builds the cases and runs them."""

from collections import defaultdict
from random import Random

from smallprint.analysis import Scanner
from smallprint_export.behaviour import clause_cases, page_cases
from smallprint_export.behaviour.cases import Case
from smallprint_export.behaviour.definitions import load_definitions
from smallprint_export.behaviour.results import Outcome, Results

_QUICK_ONE_IN = 4


def build_suite(*, quick: bool = False, seed: int = 0) -> list[Case]:
    """The same seed gives the same cases, and the quick ones are a part of every capability's."""
    definitions = load_definitions()
    statements = list(clause_cases.statements(definitions, seed))
    cases: list[Case] = [
        *statements,
        *page_cases.verdicts(definitions.pages, seed),
        *clause_cases.perturbed(definitions, statements, seed),
        *page_cases.reordered(definitions.pages, statements, seed),
        *clause_cases.worsened(definitions, seed),
        *page_cases.with_added_risk(definitions.pages, statements, seed),
        *page_cases.padded(definitions.pages, statements, seed),
    ]
    return _quick_part(cases, Random(seed)) if quick else cases


def run_suite(scanner: Scanner, *, quick: bool = False, seed: int = 0) -> Results:
    checks = ((case, case.check(scanner)) for case in build_suite(quick=quick, seed=seed))
    return Results(scanner.model, seed, quick, tuple(Outcome(case, check) for case, check in checks if check))


def _quick_part(cases: list[Case], random: Random) -> list[Case]:
    by_capability: dict[str, list[Case]] = defaultdict(list)
    for case in cases:
        by_capability[case.capability].append(case)
    # Cases of one template stand together, so a stride reaches nearly every template where a draw would miss many.
    return [
        case
        for group in by_capability.values()
        for case in group[random.randrange(min(_QUICK_ONE_IN, len(group))) :: _QUICK_ONE_IN]
    ]
