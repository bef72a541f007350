import csv
import io
import shutil

import pytest
from click.testing import CliRunner

from smallprint.cli import main


@pytest.fixture
def scan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(main, ["scan", *map(str, arguments)], catch_exceptions=False)


def test_csv_has_a_row_for_each_input_in_order_in_utf8_on_any_console(command, tmp_path, harsh_terms, fair_terms):
    shutil.copy(harsh_terms, tmp_path / "=1+1.txt")
    shutil.copy(fair_terms, tmp_path / "条款.txt")
    done = command("scan", "--csv", "=1+1.txt", "absent.txt", "条款.txt", "-", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stdout[0]) == (2, "\N{BYTE ORDER MARK}")
    rows = list(csv.DictReader(io.StringIO(done.stdout[1:])))
    assert [(row["source"], row["verdict"], row["error"]) for row in rows] == [
        ("'=1+1.txt", "warning", ""),
        ("absent.txt", "", "There is no such file."),
        ("条款.txt", "good_to_go", ""),
        ("'-", "cannot_tell", ""),
    ]
    assert "Sells your data" in rows[0]["severe"] and rows[0]["Do they sell my data?"] == "Yes"
    assert float(rows[0]["risk"]) >= float(rows[0]["threshold"]) and rows[3]["risk"] == ""


def test_html_is_one_page_that_names_every_input_and_no_folder(scan, tmp_path, harsh_terms):
    (tmp_path / "client-kim").mkdir()
    done = scan("--html", harsh_terms, tmp_path / "lost.pdf", tmp_path / "client-kim")
    assert done.exit_code == 2 and "lost.pdf: There is no such file." in done.stderr
    assert done.stdout.startswith("<!doctype html>") and done.stdout.count("</html>") == 1
    assert "harsh-terms.txt" in done.stdout and done.stdout.count("NOT READ") == 2
    assert not [name for name in ("samples", tmp_path.name, "client-kim") if name in done.stdout]


@pytest.mark.parametrize(("name", "start"), [("a.HTML", "<!doctype"), ("a.csv", "\ufeffsource,"), ("a.jsonl", '{"')])
def test_the_extension_of_the_output_chooses_the_format(scan, tmp_path, harsh_terms, name, start):
    done = scan("--fail-on", "warning", "-o", name, harsh_terms)
    assert (done.exit_code, done.output) == (1, "")
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["."], "is one of the inputs"),
        (["mistyped.html"], "was not written"),
        (["--html", "--csv", "-"], "only one of"),
        (["--brief", "-"], "cannot be combined"),
        (["--models", ".", "-"], "concerns"),
    ],
)
def test_a_mistake_costs_no_file(scan, tmp_path, arguments, cause):
    (tmp_path / "kept.html").write_text("kept")
    done = scan("-o", "kept.html", *arguments)
    assert done.exit_code == 2 and cause in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]
