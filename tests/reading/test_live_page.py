"""extension/content/blocks.js, in Chromium, against the Python walker."""

import msgspec
import pytest

from smallprint.reading import Block, build_document, read_blocks, read_html
from smallprint_export.benchmarks.reading import WALKER_URL, browser_tab, read_in_browser

PAGE = """<!doctype html><html><head><title> Acme  Terms </title><style>p { color: red }</style></head><body>
<nav id=top class="menu wide"><ul><li><a href=/>Home</a></li><li><button>Sign in</button></li></ul></nav>
<main role=main><h1>Terms</h1>
<p>😀 We <b>may</b>
   s<i>ell</i>&nbsp;your <a href=/data>da&shy;ta</a><svg><title>icon</title></svg>.</p>
<p><strong>Fees</strong><br>We charge what we like and when we<br>like.<br><br>No refunds.</p>
<ol><li><p>First</p><ul><li>Nested</li></ul></li></ol>
<details><summary>More</summary><p>Folded clause.</p></details>
<div hidden><p>Second tab.</p></div><div style="display: none">Third tab.</div>
<table><tbody><tr><th colspan=2>Data</th><th>Sold?</th></tr><tr><td>Name</td><td></td><td>Yes</td></tr></tbody></table>
<pre>One line.
Another line.</pre><div style="white-space: pre-line">Kept apart.
Like this.</div>
<span><div>Block in a span.</div>Tail of it</span> and more.
<input value=typed><textarea>typed</textarea><div contenteditable>typed</div><select><option>typed</option></select>
</main><smallprint-banner>WARNING</smallprint-banner></body></html>"""

SHADOWED = b"""<x-terms id=host><span slot=what>your data</span><span>Never shown.</span><template shadowrootmode=open>
<p>We sell <slot name=what></slot>.</p><p id=second>We keep it for ever.</p></template></x-terms>"""


@pytest.fixture(scope="module")
def tab():
    with browser_tab() as tab:
        yield tab


def run(tab, body, argument=None):
    return tab.evaluate(f"async (argument) => {{ const walker = await import('{WALKER_URL}'); {body} }}", argument)


def selected_text(tab, select):
    blocks = run(tab, f"{select}; return walker.readSelection(getSelection()).blocks")
    return build_document(read_blocks(msgspec.convert(blocks, list[Block]))).text


def test_both_walkers_give_the_same_blocks(tab):
    assert read_in_browser(tab, PAGE.encode()) == read_html(PAGE)


def test_ranges_cover_exactly_the_quote_after_an_emoji_and_across_tags(tab):
    document = build_document(read_in_browser(tab, PAGE.encode()))
    start = document.text.index("may sell your data")
    [place] = msgspec.to_builtins(document.places(start, start + len("may sell your data")))
    assert run(tab, "return walker.readPage().rangesOf(argument).join('')", place) == "may\n   sell\xa0your da\xadta"


def test_text_that_changed_since_it_was_read_gets_no_range(tab):
    read_in_browser(tab, b"<p>We sell your data.</p>")
    script = """const reading = walker.readPage();
        document.querySelector("p").firstChild.data = "Hello";
        return reading.rangesOf({ block: 0, start: 3, end: 12 })"""
    assert run(tab, script) == []


def test_shadow_roots_and_slots_are_read_as_drawn(tab):
    assert build_document(read_in_browser(tab, SHADOWED)).text == "We sell your data.\n\nWe keep it for ever."


def test_a_selection_is_read_exactly_even_in_a_footer(tab):
    read_in_browser(tab, b"<p>Before.</p><footer><p id=a>Skip. We sell it.</p><p id=b>No refunds. Skip.</p></footer>")
    select = "getSelection().setBaseAndExtent(a.firstChild, 6, b.firstChild, 11)"
    assert selected_text(tab, select) == "We sell it.\n\nNo refunds."


def test_a_selection_inside_a_shadow_root_is_read(tab):
    read_in_browser(tab, SHADOWED)
    select = "getSelection().selectAllChildren(host.shadowRoot.getElementById('second'))"
    assert selected_text(tab, select) == "We keep it for ever."
