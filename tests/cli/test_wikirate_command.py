import base64
import csv
import io
import json

import httpx
import pytest
from click.testing import CliRunner

import smallprint
from smallprint.cli import main

STATEMENT = """Modern Slavery Statement 2023

This statement is made under section 54 of the Modern Slavery Act 2015. It sets out the steps that Café Noir Limited has
taken in the financial year to prevent slavery and human trafficking in its business and supply chains.

We roast and sell coffee in the United Kingdom, where we employ 900 people. We buy beans from growers in Brazil and
Ethiopia, and packaging from suppliers in Europe. The risk of forced labour is highest during the harvest.

Independent third-party auditors carried out social audits of all our suppliers this year.

Our policy on modern slavery and human trafficking applies to all staff, who are trained to spot its signs. Anyone can
raise a concern through our confidential whistleblowing line.

This statement was approved by the board of directors on 4 May 2023 and signed by the chief executive.
"""
WALL = "We use cookies to improve your experience. Accept all cookies to continue."
AUDITED = "Audits of suppliers (independent)"


@pytest.fixture
def scan(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lists").mkdir()
    (tmp_path / "lists/noir.txt").write_text(STATEMENT, encoding="utf-8")

    def run(rows, *arguments):
        with (tmp_path / "lists/list.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([("company", "year", "address", "text"), *rows])
        return CliRunner().invoke(main, ["scan", "--wikirate", "lists/list.csv", *arguments], catch_exceptions=False)

    return run


def rows_of(text):
    return list(csv.DictReader(io.StringIO(text)))


def test_text_file_and_address_give_one_answer_and_bad_rows_are_reported_by_number(scan, other_program):
    port, site = other_program
    (site / "noir.txt").write_text(STATEMENT, encoding="utf-8")
    url = f"http://127.0.0.1:{port}/noir.txt"
    good = [("=A", 2023, "", STATEMENT), ("B", 2023, "noir.txt", ""), ("C", 2023, url, "")]
    done = scan([("Walled", 2023, "", WALL), *good, (), ("Lost", 2023, "lost.pdf", "")])
    rows = rows_of(done.stdout)
    assert done.stdout.startswith("metric,company,year,value,source,comment")
    assert [(row["company"], row["source"]) for row in rows] == [("'=A", ""), ("B", "noir.txt"), ("C", url)]
    assert all(AUDITED in row["value"].split(";") and "third-party auditors" in row["comment"] for row in rows)
    assert done.exit_code == 2 and "3 of 5 rows answered" in done.stderr
    assert "Row 2 (Walled): " in done.stderr and "Row 7 (Lost, lost.pdf): There is no such file." in done.stderr


def test_a_long_list_keeps_its_order_in_the_output_file(scan, tmp_path):
    done = scan([(f"Company {number}", 2023, "noir.txt", "") for number in range(16)], "-o", "import.csv")
    rows = rows_of((tmp_path / "import.csv").read_text(encoding="utf-8"))
    assert (done.exit_code, done.stdout) == (0, "")
    assert [row["company"] for row in rows] == [f"Company {number}" for number in range(16)]


@pytest.mark.parametrize("output", ["lists/list.csv", "lists/noir.txt", "earlier.csv"])
def test_neither_an_input_nor_an_earlier_file_is_lost(scan, tmp_path, output):
    (tmp_path / "earlier.csv").write_text("kept")
    done = scan([("A", 2023, "noir.txt", WALL)], "-o", output)
    assert done.exit_code == 2
    assert not (tmp_path / output).read_text(encoding="utf-8").startswith("metric")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--json"], "format of its own"), (["--threshold", "0.2"], "takes only"), (["b.csv"], "one CSV"), ([], "no row")],
)
def test_misuse_is_named(scan, arguments, cause):
    done = scan([], *arguments)
    assert done.exit_code == 2 and cause in done.stderr


@pytest.fixture
def post(daemon):
    return lambda route, **body: httpx.post(daemon.url + route, json=body, timeout=120, trust_env=False)


def test_the_api_gives_the_same_row_as_the_command(scan, post):
    (row,) = rows_of(scan([("Café Noir", "2023.0", "noir.txt", "")]).stdout)
    file = base64.b64encode(STATEMENT.encode()).decode()
    assert post("/v1/wikirate", company="Café Noir", year=2023, file=file, name="noir.txt").json() == row | {
        "year": 2023
    }


@pytest.mark.parametrize(
    "body", [{"year": 2023, "text": WALL}, {"year": "soon", "text": STATEMENT}, {"text": STATEMENT}]
)
def test_the_api_refuses_rather_than_answer_no(post, body):
    reply = post("/v1/wikirate", company="A", **body)
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_input")


def test_the_api_python_and_the_command_can_each_be_told_that_it_is_a_statement(post):
    statement = smallprint.scan(text=WALL, as_statement=True).statement
    assert statement.problems and not statement.options
    printed = CliRunner().invoke(main, ["scan", "--json", "--as-statement", "-"], input=WALL).stdout
    for report in (post("/v1/scan", text=WALL, as_statement=True).json(), json.loads(printed)):
        assert report["statement"]["problems"] == list(statement.problems)
