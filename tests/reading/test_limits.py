from pathlib import Path

import pytest

from smallprint.analysis.changes import editions
from smallprint.analysis.explanation import MAX_CLAUSE_CHARACTERS
from smallprint.reading import MAX_BYTES, MAX_CHARACTERS, Block, limits, read_blocks, read_file, read_html, read_text
from smallprint.reading.clauses import MAX_CLAUSE
from smallprint.sharing.wikirate_sheet import MAX_SHEET_BYTES
from smallprint.web.lanes import Lanes
from smallprint.web.refusals import MAX_BODY_BYTES

OVER = {
    "20 MB": lambda: read_file(b" " * (MAX_BYTES + 1), "terms.txt"),
    "2 million characters": lambda: read_text("a" * (MAX_CHARACTERS + 1)),
    "nests": lambda: read_html("<div>" * 100_000 + "We sell your data."),
    "tags": lambda: read_html("<p>a</p>" * 1_000_000),
    "lines": lambda: read_text("a\n" * 200_000),
    "blocks": lambda: read_blocks([Block("a")] * 1_000_000),
}


@pytest.mark.parametrize("cause", OVER)
def test_past_a_limit_nothing_is_read_and_the_limit_is_named(cause):
    page = OVER[cause]()
    assert page.blocks == ()
    assert cause in page.unread


def test_text_at_the_limit_is_read_in_full():
    page = read_text("a" * MAX_CHARACTERS)
    assert (page.unread, len(page.blocks[0].text)) == (None, MAX_CHARACTERS)


def test_indentation_and_embedded_images_do_not_count_as_text():
    page = read_html(f"<img src='{'a' * 11_000_000}'><p>{' ' * 3_000_000}We sell your data.")
    assert (page.unread, page.blocks[0].text.strip()) == (None, "We sell your data.")


def test_the_manual_states_the_limits_that_the_code_keeps():
    page = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = [
        *(f"{size // 2**20} MB" for size in (MAX_BYTES, MAX_BODY_BYTES, MAX_SHEET_BYTES)),
        *(f"{length:,} characters" for length in (MAX_CHARACTERS, MAX_CLAUSE, MAX_CLAUSE_CHARACTERS)),
        *(f"{count:,} |" for count in (limits.MAX_LINES, limits.MAX_TAGS, limits.MAX_DEPTH)),
        *(f"{lane.places} requests" for lane in vars(Lanes()).values()),
        f"{editions.MAX_CHARACTERS:,} characters and {editions.MAX_PARAGRAPHS:,} paragraphs",
    ]
    assert [limit for limit in stated if f"| {limit}" not in page] == []
