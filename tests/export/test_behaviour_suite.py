"""The suite itself: what it covers, and that it catches the faults that it is for."""

import json
import re
import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.errors import InputError
from smallprint.report import Severity, Stance, Verdict
from smallprint_export.behaviour import Results, build_suite, run_suite
from smallprint_export.behaviour.cases import Case, Check, ClauseKeepsConcerns, FindsConcern, KeepsConfidence
from smallprint_export.behaviour.clause_cases import statements
from smallprint_export.behaviour.cli import command
from smallprint_export.behaviour.definitions import DATA, load_definitions
from smallprint_export.behaviour.results import Outcome
from smallprint_export.behaviour.summary import summarise
from smallprint_export.behaviour.templates import Half, fillings
from smallprint_export.behaviour.views import as_html


class KeywordScanner:
    """Has the classic faults: it matches a keyword whatever is said of it, and averages it over the page."""

    model = "keywords"

    def findings(self, document):
        return (SimpleNamespace(concern="sells-data", severity=Severity.SEVERE),) if "sell" in document.text else ()

    def confidences(self, document):
        return [dict.fromkeys(CATALOGUE.labels, 0.5 if "without notice" in document.text else 0.9)]

    def scan(self, page, *, source):
        risk = 1000 / (1000 + sum(len(block.text) for block in page.blocks))
        verdict = Verdict.WARNING if risk > 0.4 else Verdict.GOOD_TO_GO
        return SimpleNamespace(verdict=verdict, risk=risk, reason=None, summary="", findings=())


@pytest.fixture(scope="module")
def suite() -> list[Case]:
    return build_suite()


@pytest.fixture
def data(tmp_path: Path) -> Path:
    return shutil.copytree(DATA, tmp_path / "data")


def failure(half: Half, text: str) -> Outcome:
    case = FindsConcern(capability="negation", half=half, text=text, concern="sells-data", negates=True, found=False)
    return Outcome(case, Check(False, "sells-data was found"))


def test_there_are_over_two_thousand_distinct_cases(suite: list[Case]):
    assert len({case.text for case in suite}) > 2000


def test_every_severe_and_serious_concern_is_tested_both_ways():
    counts = Counter((template.concern, template.kind) for template in load_definitions().templates)
    least = {
        Stance.RISK: {"plain": 4, "negation": 3, "swapped_roles": 1, "harmless_sense": 1, "negated_list": 1},
        Stance.PROTECTION: {"plain": 3, "opposite": 2},
    }
    assert [
        (concern.id, kind)
        for concern in CATALOGUE.concerns.values()
        for kind, count in least[concern.stance].items()
        if concern.severity is not Severity.MINOR and counts[concern.id, kind] < count
    ] == []


def test_no_slot_is_left_unfilled(suite: list[Case]):
    assert [case.text for case in suite if re.search(r"[{}|]|<\+>", case.text)] == []


def test_every_perturbation_alters_as_many_clauses_as_it_asks_for(suite: list[Case]):
    altered = [case for case in suite if isinstance(case, ClauseKeepsConcerns | KeepsConfidence)]
    assert all(case.text != case.original for case in altered)
    asked = sum(perturbation.cases for perturbation in load_definitions().perturbations)
    assert sum(isinstance(case, ClauseKeepsConcerns) for case in altered) == asked


def test_a_seed_fixes_the_cases(suite: list[Case]):
    assert build_suite() == suite
    assert build_suite(seed=1) != suite


def test_the_quick_part_is_a_quarter_of_the_suite_with_every_capability(suite: list[Case]):
    quick = build_suite(quick=True)
    assert set(quick) < set(suite)
    assert len(quick) == pytest.approx(len(suite) / 4, rel=0.05)
    assert {case.capability for case in quick} == {case.capability for case in suite}


def test_a_slot_keeps_one_value_throughout_a_case():
    texts = fillings("{who} and {who} {sell|rent}", {"who": ["a", "b"]}, count=9, seed=0)
    assert sorted(texts) == ["A and a rent", "A and a sell", "B and b rent", "B and b sell"]


def test_a_new_test_needs_only_data_and_leaves_the_others_alone(data: Path):
    before = set(statements(load_definitions(data), seed=0))
    (data / "clauses" / "new.toml").write_text('[no-refunds]\nplain = ["No {money|cash} back."]')
    after = set(statements(load_definitions(data), seed=0))
    assert before < after
    assert {case.text for case in after - before} == {"No money back.", "No cash back."}


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ('[sels-data]\nnegation = ["No."]', "sels-data"),
        ('[sells-data]\nnegaton = ["No."]', "negaton"),
        ('[sells-data]\nplain = ["{compny} sells."]', "compny"),
        ('[sells-data]\nplain = "Not a list."', "new.toml"),
    ],
)
def test_a_mistake_in_the_data_is_named(data: Path, written: str, cause: str):
    (data / "clauses" / "new.toml").write_text(written)
    with pytest.raises(InputError, match=cause):
        list(statements(load_definitions(data), seed=0))


def test_a_keyword_matcher_fails_where_it_should_and_only_there():
    results = run_suite(KeywordScanner())
    failed = {outcome.case.capability for outcome in results.outcomes if not outcome.check.passed}
    assert failed >= {"negation", "capitals", 'adding "without notice"', "adding a risky clause"}
    assert failed >= {"fair terms", "padding with friendly text", "padding with repeated text"}
    assert failed.isdisjoint({"curly quotes", "numbering", "order of sections", 'adding "for any reason"'})
    assert list(results.failure_rates()) == ["minimum_functionality", "negation", "invariance", "direction"]


def test_a_page_that_cannot_be_read_fails_its_case():
    scanner = KeywordScanner()
    unread = SimpleNamespace(verdict=Verdict.CANNOT_TELL, risk=None, reason="Not a policy.", findings=())
    scanner.scan = lambda page, source: unread
    pages = [o for o in run_suite(scanner, quick=True).outcomes if re.search(r"\((text|HTML)\)", o.case.text)]
    assert pages
    assert not any(outcome.check.passed for outcome in pages)


def test_the_test_half_is_counted_but_not_quoted():
    passed = replace(failure(Half.TEST, "passed"), check=Check(True, ""))
    results = Results("model", 0, False, (failure(Half.DEV, "seen"), failure(Half.TEST, "unseen"), passed))
    assert results.failure_rates()["negation"] == pytest.approx(2 / 3)
    assert results.failure_rates(Half.TEST)["negation"] == 0.5
    assert [quoted.text for quoted in summarise(results, {Half.DEV}).capabilities[0].failures] == ["seen"]


def test_a_clause_stays_text_in_the_page():
    clause = "<script>alert(1)</script> & <b>more</b>"
    results = Results("model", 0, False, (failure(Half.DEV, clause),))
    page = BeautifulSoup(as_html(summarise(results, {Half.DEV})), "lxml")
    assert page.select("script, b") == []
    assert page.select_one(".clause").text == clause


@pytest.mark.parametrize(("options", "halves"), [([], {"dev"}), (["--examples", "all"], {"dev", "test"})])
def test_the_command_prints_a_table_and_writes_html_and_json(
    tmp_path: Path, monkeypatch: pytest.MonkeyPatch, options: list[str], halves: set[str]
):
    monkeypatch.setattr("smallprint_export.behaviour.cli.Scanner", lambda models: KeywordScanner())
    page, figures = tmp_path / "out.html", tmp_path / "out.json"
    run = CliRunner().invoke(command, ["--quick", "--html", str(page), "--json", str(figures), *options])
    assert run.exit_code == 0, run.output
    summary = json.loads(figures.read_bytes())
    rate = f"{summary['failure_rates']['negation']:.1%}"
    assert re.search(rf"Negation +{rate}", run.output)
    assert rate in page.read_text(encoding="utf-8")
    assert {quoted["half"] for row in summary["capabilities"] for quoted in row["failures"]} == halves


def test_a_folder_without_models_is_refused_in_one_line(tmp_path: Path):
    run = CliRunner().invoke(command, ["--models", str(tmp_path)])
    assert run.exit_code == 1
    assert run.stderr.strip().startswith("Error: ")
    assert str(tmp_path) in run.stderr
