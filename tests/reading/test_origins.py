from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.reading import Block, build_document, read_blocks
from smallprint.reading.origins import clean
from smallprint.report import Place

PIECES = [
    "we",
    "Sell",
    "third-",
    ".",
    " ",
    "  ",
    "\n",
    "\r\n",
    "\xa0",
    "\xad",
    "\u200b",
    "😀",
    "👩‍👧",
    "𝐀",
    "é",
    "\u2028",
    "• ",
]
BLOCKS = st.lists(
    st.builds(
        Block,
        text=st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=30).map("".join),
        tag=st.sampled_from(["p", "pre", "li", "h2"]),
        continues=st.booleans(),
    ),
    max_size=6,
)


def as_javascript_slices(text, start, end):
    return text.encode("utf-16-le")[2 * start : 2 * end].decode("utf-16-le")


def ink(text):
    return clean(text).replace(" ", "").replace("\u200d", "")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(BLOCKS, st.data())
def test_places_cover_exactly_the_quote(blocks, data):
    document = build_document(read_blocks(blocks))
    start = data.draw(st.integers(0, len(document.text)))
    end = data.draw(st.integers(start, len(document.text)))
    placed = [as_javascript_slices(blocks[at.block].text, at.start, at.end) for at in document.places(start, end)]
    assert ink("".join(placed)) == ink(document.text[start:end])


@settings(derandomize=True, deadline=None)
@given(BLOCKS)
def test_paragraphs_stand_at_their_offsets_and_nothing_is_lost(blocks):
    document = build_document(read_blocks(blocks))
    assert all(document.text.startswith(part.text, part.start) for part in document.paragraphs)
    assert ink(document.text) == ink("".join(block.text for block in blocks))


@settings(derandomize=True, deadline=None)
@given(
    st.lists(
        st.builds(
            Block,
            text=st.sampled_from(["", "Yes", "We may sell your data to anyone. " * 100]),
            tag=st.sampled_from(["p", "td", "h1", "?"]),
            shared=st.integers(-2, 6),
            opens=st.lists(st.sampled_from(["", "tr||", "table||", "li", "nav||", "div||cookie"]), max_size=4).map(
                tuple
            ),
            linked=st.integers(-1, 200),
            column=st.integers(-1, 3),
        ),
        max_size=8,
    )
)
def test_blocks_with_a_nonsensical_tree_still_make_a_document(blocks):
    document = build_document(read_blocks(blocks))
    assert all(blocks[place.block].text for place in document.places(0, len(document.text)))


def test_an_emoji_counts_two_units():
    document = build_document(read_blocks([Block("Hi."), Block("  😀 We sell it.")]))
    start = document.text.index("We")
    assert document.places(start, len(document.text)) == (Place(1, 5, 16),)


def test_a_private_use_bullet_becomes_a_bullet_but_a_run_of_such_glyphs_stays():
    assert clean("\uf0b7Fees \uf076 renew \uf053\uf0b7\uf06c") == "•Fees • renew \uf053\uf0b7\uf06c"
