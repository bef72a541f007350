from smallprint.reading import build_document, read_html


def paragraphs(html):
    return build_document(read_html(html)).paragraphs


def test_a_bold_title_is_a_heading_and_a_bold_sentence_is_not():
    found = paragraphs("<p><b>Disputes</b><br>Read this.</p><p><strong>You waive your right to a jury.</strong></p>")
    assert [part.tag for part in found] == ["h6", "p", "p"]


def test_a_paragraph_inside_an_item_or_after_a_typed_bullet_is_a_list_item():
    found = paragraphs("<ul><li><p>your name</p></li></ul><p>• your address</p>")
    assert [(part.tag, part.list_depth) for part in found] == [("li", 1), ("li", 1)]


def test_a_cell_knows_its_column_and_row_past_empty_and_merged_cells():
    found = paragraphs(
        "<table><tr><th>Category<th>Source<th>Sold?<tr><td>Location<td><td><p>Yes</p>"
        "<tr><td colspan=2>Name<td>No</table>"
    )
    assert [(part.tag, part.row_heading, part.column_heading, part.text) for part in found if part.row_heading] == [
        ("td", "Location", "Sold?", "Yes"),
        ("td", "Name", "Sold?", "No"),
    ]


def test_a_table_that_lays_out_the_page_has_no_cells():
    assert [part.tag for part in paragraphs("<table><tr><td>Menu<td>We may end this.<p>At any time.</table>")] == [
        "p"
    ] * 3
