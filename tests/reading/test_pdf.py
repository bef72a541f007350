import zlib

import pytest

from smallprint.errors import InputError
from smallprint.reading import build_document, pdf, read_file

PICTURE = "q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
LOCKED = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >> /ID [<00> <00>]"


def lines(*texts):
    return "BT /F 10 Tf 50 750 Td 14 TL " + " ".join(f"({text}) Tj T*" for text in texts) + " ET"


def pdf_of(*pages, trailer=""):
    font = "<< /Font << /F << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    kids = " ".join(f"{3 + 2 * index} 0 R" for index in range(len(pages)))
    objects = ["<< /Type /Catalog /Pages 2 0 R >>", f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>"]
    for content in pages:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 600 800] /Resources {font} {contents} >>")
        method = "/Filter /FlateDecode" if content.startswith("x") else ""
        objects.append(f"<< /Length {len(content)} {method} >>\nstream\n{content}\nendstream")
    body = "".join(f"{number} 0 obj\n{content}\nendobj\n" for number, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<< /Root 1 0 R {trailer} >>\n%%EOF".encode("latin-1")


def deflated(content):
    return zlib.compress(content.encode()).decode("latin-1")


def test_a_sentence_runs_over_lines_and_past_headers_and_page_numbers():
    data = pdf_of(
        lines(
            "Acme Terms",
            "We may share all of your personal information with third-",
            "party advertisers and with any other company that is",
            "Page 1 of 2",
        ),
        lines("Acme Terms", "willing to pay for it.", "Page 2 of 2"),
    )
    assert build_document(read_file(data, "download")).text == (
        "Acme Terms\n\nWe may share all of your personal information with third-party advertisers and with any other "
        "company that is willing to pay for it."
    )


def test_lines_that_differ_in_more_than_a_page_number_are_all_kept():
    pages = [f"Plan {number} renews at {number}99 dollars a year unless you cancel it." for number in (1, 2, 3)]
    assert pdf.without_running_lines(pages) == pages


def test_a_word_found_whole_elsewhere_loses_its_hyphen():
    assert pdf.mend_hyphens("Information: infor\ufffemation") == "Information: information"


def test_a_page_that_is_only_a_picture_leaves_the_pdf_not_read_in_full():
    page = read_file(pdf_of(lines("We never sell your data."), PICTURE + " " + lines("2")), "terms.pdf")
    assert page.unread.startswith("Page 2 of this PDF could not be read")


def test_a_blank_page_is_no_loss():
    assert read_file(pdf_of(lines("We never sell your data."), ""), "terms.pdf").unread is None


def test_a_scan_says_so():
    assert "is a scan" in read_file(pdf_of(PICTURE), "terms.pdf").unread


@pytest.mark.parametrize(
    ("cause", "data"),
    [("damaged", b"%PDF-1.7 and no more"), ("password", pdf_of(lines("Hi"), trailer=LOCKED))],
    ids=["damaged", "locked"],
)
def test_a_pdf_that_cannot_be_opened_names_the_cause(cause, data):
    with pytest.raises(InputError, match=cause):
        read_file(data, "terms.pdf")


TWO_CLAUSES = deflated(lines("We never sell your data.", "We read your private messages."))


@pytest.mark.parametrize(
    "data",
    [
        pdf_of(lines("Terms"), TWO_CLAUSES[:50] + "\0" * 8 + TWO_CLAUSES[58:]),
        pdf_of(lines("Terms")) + b"\n9 0 obj\n<< >>\nendobj\n10 0 obj\n<< /Len",
    ],
    ids=["corrupt", "cut short"],
)
def test_a_pdf_that_opens_but_may_have_lost_text_is_not_read_in_full(data):
    assert "damaged or cut short" in read_file(data, "terms.pdf").unread


def test_a_missing_checksum_and_a_page_appended_by_a_server_are_no_damage():
    page = read_file(pdf_of(TWO_CLAUSES, TWO_CLAUSES[:-4]) + b"<html>Thank you</html>", "terms.pdf")
    assert page.unread is None
    assert "private messages" in page.blocks[0].text


def test_a_pdf_that_takes_too_long_is_given_up(monkeypatch):
    monkeypatch.setattr(pdf, "_SECONDS", 0)
    with pytest.raises(InputError, match="seconds"):
        read_file(pdf_of(lines("Hi")), "terms.pdf")
