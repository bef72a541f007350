import json
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from smallprint import analysis
from smallprint.cli import main

SALE = "We sell your personal information to advertisers and data brokers."


@pytest.fixture(scope="module")
def scanner():
    return analysis.Scanner()


@pytest.fixture
def explain(scanner, monkeypatch):
    """Runs the command in this process, with the models loaded once."""
    monkeypatch.setattr(analysis, "Scanner", lambda _models: scanner)

    def run(*arguments, stdin=None, colour=""):
        environment = {"COLUMNS": "100", "FORCE_COLOR": colour, "NO_COLOR": None, "TERM": "xterm-256color"}
        return CliRunner().invoke(main, ["explain", *map(str, arguments)], stdin, environment, catch_exceptions=False)

    return run


def test_a_document_shows_what_each_concern_adds_and_its_words_without_colour(command, harsh_terms):
    result = command("explain", harsh_terms)
    assert result.returncode == 0
    assert "WARNING" in result.stdout
    assert re.search(r"\+0\.\d\d █+ +Sells your data \(severe\)", result.stdout)
    assert re.search(r"sell\D* \+\d+\.\d\d █+", result.stdout)
    assert re.search(r" -\d\.\d\d ░+", result.stdout)
    assert "--all" in result.stdout


def test_json_has_shares_that_add_up_and_only_the_chosen_label(explain, harsh_terms):
    answer = json.loads(explain("-", "--json", "--label", "sells-data", stdin=harsh_terms.read_bytes()).stdout)
    assert sum(concern["share"] for concern in answer["concerns"]) == pytest.approx(answer["risk"], abs=0.01)
    assert {explanation["label"] for explanation in answer["explanations"]} == {"sells-data"}


def test_a_page_that_was_not_read_gives_its_reason_and_no_risk(explain):
    shown = explain("-", "--label", "sells-data", stdin="Hello.").stdout
    assert "CAN'T TELL" in shown
    assert "adds up" not in shown
    assert "No clause was found" not in shown


def test_a_clause_is_explained_for_what_it_holds_or_for_what_it_lacks(explain):
    assert "sells-data" in json.loads(explain("--clause", SALE, "--json").stdout)["found"]
    assert "Not found" in explain("--clause", SALE, "--label", "forced-arbitration").stdout
    assert "No concern or practice" in explain("--clause", "Thank you for reading.").stdout


def test_page_text_drives_neither_the_terminal_nor_its_markup(explain):
    shown = explain("--clause", f"\x1b]0;x\x07 [red]a[/red] b\x9bc \u202e {SALE}", "--label", "sells-data", colour="1")
    assert "\x1b[4;" in shown.stdout  # the words in favour are underlined
    text = re.sub(r"\x1b\[[\d;]*m", "", shown.stdout)
    assert "[red]a[/red]" in text
    assert not set(text) & set("\x1b\x07\x9b\u202e")


def test_labels_and_their_strongest_words_are_listed(explain):
    assert {"sells-data", "Location_GPS_3rdParty"} <= json.loads(explain("--labels", "--json").stdout).keys()
    shown = explain("--strongest", "forced-arbitration", "--count", "4").stdout
    assert "linear screen" in shown
    assert len(re.findall("█+", shown)) == 4


def test_a_statement_is_pointed_to_its_evidence(explain):
    statement = Path(__file__).parents[1] / "browser/pages/statement.html"
    assert "`smallprint scan --all` quotes its evidence" in explain(statement).stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "exactly one"),
        (["a.txt", "--labels"], "exactly one"),
        (["--labels", "--label", "sells-data"], "goes with"),
        (["missing.txt"], "missing.txt: There is no such file"),
        (["missing.txt", "--label", "sell-data"], "Did you mean sells-data"),
        (["--clause", ""], "empty"),
    ],
)
def test_bad_arguments_exit_2_and_name_the_cause(explain, arguments, cause):
    result = explain(*arguments)
    assert result.exit_code == 2
    assert cause in result.stderr
