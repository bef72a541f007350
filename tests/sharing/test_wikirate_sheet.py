import csv
import io

import pytest

from smallprint.errors import InputError
from smallprint.sharing import wikirate_sheet
from smallprint.sharing.wikirate import Subject
from smallprint.sharing.wikirate_sheet import BadRow, Entry, read_sheet

TEXT = 'We say "no" to slavery; it’s wrong,\tfull stop.\n\nWe audit suppliers.'
LINK = "https://wikirate.org/Walk_Free+MSA_risk_management_revised+Caf%C3%A9_Noir+2020"


def saved(*rows, encoding="utf-8", **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return stream.getvalue().encode(encoding)


def read(*rows):
    return list(read_sheet(saved(*rows)))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_list_reads_the_same_however_a_spreadsheet_saved_it(encoding, delimiter, line_end):
    rows = [" Company ", "YEAR", "notes", "TEXT"], ["Škoda Café", "2020.0", "", TEXT]
    data = saved(*rows, encoding=encoding, delimiter=delimiter, lineterminator=line_end)
    assert list(read_sheet(data)) == [Entry(2, Subject("Škoda Café", 2020, ""), TEXT, "")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    data = saved(["# Exported"], [], ["company", "year", "text"], ["A", 2020, TEXT], ["", "", ""], ["B", "", TEXT])
    first, second = read_sheet(b"sep=,\r\n" + data)
    assert (first.number, second) == (4, BadRow(6, "B", "The year is missing."))


def test_an_answer_link_fills_in_company_and_year_but_a_column_comes_first():
    linked, named, by_id = read(
        ["Answer Link", "Company", "TEXT"],
        [LINK, "", TEXT],
        [LINK, "Noir Ltd.", TEXT],
        ["https://wikirate.org/~7", "", TEXT],
    )
    assert linked == Entry(2, Subject("Café Noir", 2020, LINK), TEXT, "")
    assert named.subject.company == "Noir Ltd."
    assert by_id == BadRow(4, "", "The company's name is missing.")


@pytest.mark.parametrize(
    ("address", "source", "text", "cited", "opened"),
    [
        ("https://a.test/s.pdf", "", "", "https://a.test/s.pdf", "https://a.test/s.pdf"),
        ("private/s.pdf", "", "", "s.pdf", "private/s.pdf"),
        ("", "private/s.pdf", "", "s.pdf", "private/s.pdf"),
        ("s.pdf", "https://a.test/s.pdf", "", "https://a.test/s.pdf", "s.pdf"),
        ("", "https://wikirate.org/~7", TEXT, "https://wikirate.org/~7", ""),
    ],
)
def test_what_is_cited_need_not_be_what_is_opened(address, source, text, cited, opened):
    (entry,) = read(["company", "year", "address", "source", "text"], ["A", 2020, address, source, text])
    assert (entry.subject.source, entry.address) == (cited, opened)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("A,2019/20,s.txt,", "one year"),
        ("A,2020.5,s.txt,", "one year"),
        ("A,2020", "neither"),
        ("A,2020,,We audit, or we did", "more cells"),
        ('A,2020,,"We "audit" them"', "quotation mark"),
        (f"A,2020,{LINK},", "never fetched"),
        pytest.param("A,2020,," + "x" * 32_767, "cut short", id="full cell"),
    ],
)
def test_a_bad_row_names_its_cause_and_spares_the_next(line, cause):
    bad, good = read_sheet(f"company,year,address,text\n{line}\nB,2021,s.txt,\n".encode())
    assert bad.number == 2 and cause in bad.error
    assert good == Entry(3, Subject("B", 2021, "s.txt"), "", "s.txt")


def test_an_open_quotation_mark_does_not_lend_one_company_the_statement_of_another():
    (bad,) = read_sheet(b'company,year,text\nA,2020,"Nothing here\nB,2020,We audit suppliers\n')
    assert bad.number == 2 and "lines 2 to 3" in bad.error


def test_a_very_long_cell_is_read_whole_and_one_cut_by_excel_gives_way_to_the_address():
    long, cut = read(["company", "year", "url", "text"], ["A", 2020, "", TEXT * 5000], ["B", 2020, "b", "x" * 32_767])
    assert (long.text, cut.text, cut.address) == (TEXT * 5000, "", "b")


@pytest.mark.parametrize("data", [b"", b"company,text\nA,words\n", b'PK\x03\x04\x00\x81\x8d"\x00'])
def test_a_file_without_the_columns_is_refused_with_their_names(data):
    with pytest.raises(InputError, match="company and year"):
        read_sheet(data)


def test_a_file_over_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(wikirate_sheet, "MAX_SHEET_BYTES", 10)
    with pytest.raises(InputError, match="limit"):
        read(["company", "year", "text"])
