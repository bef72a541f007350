import pytest

from smallprint.errors import InputError
from smallprint.reading import build_document, read_html, read_markdown


def texts(page):
    return [paragraph.text for paragraph in build_document(page).paragraphs]


def test_inline_tags_do_not_part_a_sentence_and_blocks_do():
    page = read_html("<div>We <b>may</b>\n   s<i>ell</i> it.<p>Or not.</p>Ask&nbsp;us &amp; see.</div>")
    assert texts(page) == ["We may sell it.", "Or not.", "Ask us & see."]


def test_what_a_reader_can_unfold_is_read():
    page = read_html(
        "<details><summary>Fees</summary>No refunds.</details><div hidden>Second tab.</div>"
        "<x-terms><template shadowrootmode='open'><p>In a shadow root.</p></template></x-terms>"
    )
    assert texts(page) == ["Fees", "No refunds.", "Second tab.", "In a shadow root."]


def test_scripts_and_what_a_user_typed_are_not_read():
    page = read_html(
        "<title>Terms</title><script>let a</script><style>p{}</style><template>Unused</template><p>Read me.</p>"
        "<input value=secret><textarea>secret</textarea><div contenteditable><p>secret</p></div>"
        "<div role=textbox>secret</div><smallprint-banner>WARNING</smallprint-banner>"
    )
    assert (texts(page), page.title) == (["Read me."], "Terms")


@pytest.mark.parametrize(
    "damage",
    ["</body></html>", "<svg><path>", "<script src=a />", "<b><i></b></td>", "<div>" * 600],
    ids=lambda html: html[:12],
)
def test_text_after_broken_markup_is_kept(damage):
    assert texts(read_html(f"<p>First clause.</p>{damage}<p>Last clause.</p>")) == ["First clause.", "Last clause."]


def test_a_br_in_mid_sentence_is_a_wrap_and_between_sentences_a_break():
    page = read_html("<p>We may share your name and your address with<br>anyone who asks.<br>You may not object.</p>")
    assert texts(page) == ["We may share your name and your address with anyone who asks.", "You may not object."]


def test_binary_data_is_refused_by_name():
    with pytest.raises(InputError, match="binary"):
        read_html("\x00\x01\x02" * 100)


def test_markdown_loses_its_marks_and_keeps_its_shapes():
    document = build_document(read_markdown("# Terms\n\nWe **may**:\n\n- [sell](/x) data\n  - to anyone\n"))
    assert [(part.tag, part.list_depth, part.text) for part in document.paragraphs] == [
        ("h1", 0, "Terms"),
        ("p", 0, "We may:"),
        ("li", 1, "sell data"),
        ("li", 2, "to anyone"),
    ]


@pytest.mark.parametrize(
    "before", ["Do not post a <script> tag.\n\n", "> " * 200, "[" * 200_000], ids=["tag", "deep", "marks"]
)
def test_markdown_never_loses_text_silently(before):
    assert build_document(read_markdown(f"{before}We sell your data.")).text.endswith("We sell your data.")
