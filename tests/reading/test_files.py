import io
import random
import zipfile

import pytest

from smallprint.errors import InputError
from smallprint.reading import build_document, read_file

CLAUSE = "Café Ltd won’t refund your £5 “deposit”."


@pytest.mark.parametrize(
    ("name", "text", "encoding"),
    [
        ("terms.txt", CLAUSE, "utf-8-sig"),
        ("terms.txt", CLAUSE, "utf-16"),
        ("terms.txt", CLAUSE, "cp1252"),
        ("TERMS.HTM", f"<span>{CLAUSE}</span>", "utf-16"),
        ("terms.html", f"<meta charset=iso-8859-1><p>{CLAUSE}", "cp1252"),
        ("terms.html", f"<meta charset=windows-1252><p>{CLAUSE}", "utf-8"),
        ("terms.html", f"<?xml version='1.0' encoding='utf-8'?><p>{CLAUSE}", "utf-8"),
        ("Terms.MD", f"**{CLAUSE}**", "utf-8"),
        ("-", f"<!DOCTYPE html><p>{CLAUSE}", "utf-8"),
        ("-", f"<meta charset=macintosh><p>{CLAUSE}", "mac-roman"),
        ("terms.html", f"<p>{CLAUSE}", "cp1252"),
        ("terms.html", f"<meta charset=latin1><p>{CLAUSE}", "cp1252"),
        ("terms.txt", f"\ufeff{CLAUSE}", "utf-16-be"),
        ("terms.md", f"# {CLAUSE}", "utf-8-sig"),
    ],
)
def test_files_as_people_save_them_give_the_same_text(name, text, encoding):
    assert build_document(read_file(text.encode(encoding), name)).text == CLAUSE


@pytest.mark.parametrize("name", ["terms.txt", "terms.md", "terms.html"])
def test_windows_line_ends_change_nothing(name):
    data = b"We may:\n\n- sell it\n- keep it\n"
    assert read_file(data.replace(b"\n", b"\r\n"), name) == read_file(data, name)


def zipped(member):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(member, "application/vnd.oasis.opendocument.text")
    return stream.getvalue()


OTHER_FORMATS = {
    "RTF": b"{\\rtf1\\ansi We may sell your data.\\par}",
    "MHTML": b"From: <Saved by Blink>\r\nSubject: Our\r\n terms\r\nMIME-Version: 1.0\r\n\r\n<p>We may se=\r\nll it.",
    "Word": zipped("word/document.xml"),
    "OpenDocument": zipped("mimetype"),
    "archive": zipped("terms.txt"),
    "Office": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "Safari": b"bplist00\xd1\x01\x02_\x10\x0fWebMainResource",
    "picture": b"\x89PNG\r\n\x1a\n",
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_a_format_that_is_not_read_is_named_whatever_the_file_is_called(name):
    with pytest.raises(InputError, match=f"{name}.*does not read"):
        read_file(OTHER_FORMATS[name], "terms.txt")


def test_terms_that_open_like_a_letter_are_text():
    assert read_file(b"From: Acme\nSubject: Our terms\n\nWe sell it.", "terms.txt").blocks


def test_an_empty_file_says_so():
    assert "empty" in read_file(b"", "terms.pdf").unread


@pytest.mark.parametrize("name", ["terms.txt", "terms.html", "terms.md", "terms.docx"])
def test_a_binary_file_is_refused_by_name(name):
    with pytest.raises(InputError, match="binary"):
        read_file(random.Random(0).randbytes(5000), name)


@pytest.mark.parametrize("name", ["terms.txt", "terms.html", "terms.md"])
def test_scrambled_markup_makes_a_document(name):
    parts = (
        "<p> </p> <li> <tr> </tr> <td> </table> <br> <a <svg> <!-- --> <title> </html> <pre> &# > | - ` [ We sell. 😀"
    )
    chance = random.Random(0)
    for _ in range(200):
        text = "".join(chance.choices([*parts.split(), " ", "\n"], k=40))
        document = build_document(read_file(text.encode(), name))
        assert all(document.text.startswith(part.text, part.start) for part in document.paragraphs)


def test_ligatures_in_text_copied_from_a_pdf_become_letters():
    assert read_file("ﬁnal oﬀer".encode(), "terms.txt").blocks[0].text == "final offer"
