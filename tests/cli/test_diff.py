import json

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from smallprint.cli import main
from smallprint.cli.diff_output import show


@pytest.fixture
def diff(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, ["diff", *map(str, arguments)], input=stdin, catch_exceptions=False)

    return run


def test_json_is_one_line_and_a_change_for_the_worse_exits_0(diff, fair_terms, worse_terms):
    done = diff("--json", fair_terms, "-", stdin=worse_terms.read_bytes())
    [line] = done.stdout.splitlines()
    found = json.loads(line)
    assert (done.exit_code, found["material"], found["changes"][0]["effect"]) == (0, True, "worse")
    assert "binding arbitration" in found["changes"][0]["after"]["quote"]


def test_fail_on_tells_worse_from_any_change_and_from_none(diff, fair_terms, worse_terms):
    assert diff("--fail-on", "worse", fair_terms, worse_terms).exit_code == 1
    assert diff("--fail-on", "worse", worse_terms, fair_terms).exit_code == 0
    assert diff("--fail-on", "change", worse_terms, fair_terms).exit_code == 1
    assert diff("--fail-on", "change", fair_terms, fair_terms).exit_code == 0


def test_a_side_that_cannot_be_read_is_named_and_exits_2(diff, fair_terms):
    done = diff("absent.txt", fair_terms)
    assert (done.exit_code, done.stdout, done.stderr) == (2, "", "Error: absent.txt: There is no such file.\n")
    done = diff("--json", fair_terms, "absent.txt")
    assert done.exit_code == 2
    assert json.loads(done.stdout) == {"source": "absent.txt", "side": "after", "error": "There is no such file."}


def test_an_empty_side_is_never_no_change(diff, fair_terms):
    done = diff("--json", fair_terms, "-", stdin="")
    assert (done.exit_code, json.loads(done.stdout)["side"]) == (2, "after")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [("- -", "standard input"), ("--json --html a b", "only one of"), ("-o changes.csv a b", "--json or --html")],
)
def test_arguments_that_make_no_sense_are_refused(diff, arguments, cause):
    done = diff(*arguments.split())
    assert done.exit_code == 2 and cause in done.stderr


def test_a_file_is_written_whole_and_survives_a_failure_or_being_an_input(diff, tmp_path, fair_terms, worse_terms):
    assert diff("-o", "changes.html", fair_terms, worse_terms).exit_code == 0
    saved = (tmp_path / "changes.html").read_text(encoding="utf-8")
    assert "binding arbitration" in saved
    assert diff("-o", "changes.html", fair_terms, "absent.txt").exit_code == 2
    assert "is one of the inputs" in diff("-o", "changes.html", fair_terms, "changes.html").stderr
    assert (tmp_path / "changes.html").read_text(encoding="utf-8") == saved


def test_the_terminal_says_everything_without_colour_and_obeys_no_escape(comparison, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    show(comparison, everything=False)
    printed = capsys.readouterr().out
    words = " ".join(printed.split())
    assert "\x1b" not in printed and "[bold]at once" in words
    assert "WORSE Added New concern: Forced arbitration (severe) After “Disputes" in words
    assert "Before “If the price rises: … 🔔 We [1: will] tell you [2: 30 days] ahead.”" in words
    assert "We [1: may] tell you [2: 7 days] ahead, [3: by post].”" in words
    assert "New concerns: Forced arbitration. In all: 1 worse, 1 better, 1 neutral." in words
    assert words.index("WORSE") < words.index("BETTER") < words.index("NEUTRAL")


def test_only_neutral_changes_are_folded_and_all_unfolds_them(comparison, capsys):
    many = replace(comparison, changes=comparison.changes * 25)
    show(many, everything=False)
    printed = capsys.readouterr().out
    assert (printed.count("WORSE"), printed.count("NEUTRAL")) == (25, 10) and "15 more (--all" in printed
    show(many, everything=True)
    assert capsys.readouterr().out.count("NEUTRAL") == 25
