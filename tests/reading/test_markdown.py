import pytest

from smallprint.reading import Block, read_markdown

SWELLING = {
    "rows that leave out their cells": ("|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300 + "\n") * 3,
    "lines that leave out their quote marks": "> " * 25 + "a\n" * 10_000,
    "links that never close": "[" * 20_000,
}


@pytest.mark.parametrize("shape", SWELLING)
def test_what_would_swell_in_the_parser_is_read_in_full_as_text(shape):
    assert read_markdown(SWELLING[shape]).blocks == (Block(SWELLING[shape], "pre"),)


def test_a_long_address_is_not_written_out_at_each_use():
    page = read_markdown(f"[terms]: {'a' * 30_000}\n\n" + "[terms] ![terms] " * 1000)
    assert page.unread is None
    assert (page.blocks[0].text.split(), page.blocks[0].linked) == (["terms"] * 1000, 100)
