"""The shipped model against the behavioural tests."""

import pytest

from smallprint.analysis import Scanner
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.reading import build_document, read_text
from smallprint.report import Verdict
from smallprint_export.behaviour import Results, run_suite
from smallprint_export.behaviour.definitions import load_definitions
from smallprint_export.behaviour.pages import Policy

# Not the suite's own clauses: a failure here would show wording of its test half.
TWINS = {
    "sells-data": (
        "We sell your personal information, including your name and email address, to data brokers.",
        "We do not sell your personal information, such as your name or email address, to data brokers.",
    ),
    "reads-private-messages": (
        "Our staff may read and review the private messages that you send to other users.",
        "Our staff never read or review the private messages that you send to other users.",
    ),
    "identity-in-ads": (
        "We may use your name, photo and likeness in advertisements shown to other people.",
        "You may not use our name or logo in advertisements shown to other people.",
    ),
    "forced-arbitration": (
        "You agree that all disputes with us will be resolved by binding arbitration and not in court.",
        "You do not have to resolve disputes with us by arbitration, and you may go to court.",
    ),
}

each_fair_page = pytest.mark.parametrize("policy", load_definitions().pages.policies, ids=str)
each_severe_concern = pytest.mark.parametrize("concern", TWINS)


@pytest.fixture(scope="module")
def scanner() -> Scanner:
    return Scanner()


@pytest.fixture(scope="module")
def quick_results(scanner: Scanner) -> Results:
    return run_suite(scanner, quick=True)


# These guard against regressions and are not the targets, which `smallprint-export behave` reports against. Each is
# the shipped model's rate on the quick part, plus a case or two for other processors' rounding. Only ever lower them.
@pytest.mark.parametrize(
    ("measure", "ceiling"),
    [("minimum_functionality", 0.045), ("negation", 0.05), ("invariance", 0.04), ("direction", 0.015)],
)
def test_the_quick_part_fails_no_more_often_than_it_did(quick_results: Results, measure: str, ceiling: float):
    rate = quick_results.failure_rates()[measure]
    assert rate <= ceiling, "`smallprint-export behave --quick` shows the failing cases"


@pytest.mark.parametrize(
    "promise",
    [
        "We won't store your email, rent it, sell it or hand it to anybody.",
        "We never look at your files, copy them, or use them to train AI.",
        "We do not record your chats, read them, scan them or show them to staff.",
    ],
)
def test_a_denial_holds_for_every_verb_of_its_list(scanner: Scanner, promise: str):
    findings = scanner.findings(build_document(read_text(promise)))
    assert [finding.concern for finding in findings if CATALOGUE.concerns[finding.concern].is_painted] == []


@each_fair_page
def test_short_fair_terms_are_good_to_go(scanner: Scanner, policy: Policy):
    report = scanner.scan(policy.read(), source="terms")
    assert report.verdict is Verdict.GOOD_TO_GO, report.reason or report.summary


@each_fair_page
@each_severe_concern
def test_one_severe_clause_turns_fair_terms_into_a_warning(scanner: Scanner, policy: Policy, concern: str):
    severe, _ = TWINS[concern]
    report = scanner.scan(policy.adding("Further terms", severe).read(), source="terms")
    assert report.verdict is Verdict.WARNING, report.reason or report.summary
    assert (concern, severe) in {(finding.concern, finding.quote) for finding in report.findings}


@each_fair_page
@each_severe_concern
def test_a_harmless_look_alike_leaves_fair_terms_green(scanner: Scanner, policy: Policy, concern: str):
    _, look_alike = TWINS[concern]
    report = scanner.scan(policy.adding("Further terms", look_alike).read(), source="terms")
    assert report.verdict is Verdict.GOOD_TO_GO, report.reason or report.summary
    assert concern not in {finding.concern for finding in report.findings}
