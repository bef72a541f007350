import random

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
    ],
)
def test_files_as_people_save_them_give_the_same_text(name, text, encoding):
    assert build_document(read_file(text.encode(encoding), name)).text == CLAUSE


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
