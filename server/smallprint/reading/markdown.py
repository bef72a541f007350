"""Markdown, by way of HTML."""

import re

from smallprint.reading import limits
from smallprint.reading.document import Page
from smallprint.reading.markup import SKIPPED_TAGS, read_html
from smallprint.reading.plain import read_text, require_text

_DEEPEST = 60
_MOST_MARKS = 150_000
# A policy that mentions "<script>" must not lose everything after it.
_HIDING_TAG = re.compile(rf"<(?=/?(?:{'|'.join(sorted(SKIPPED_TAGS))})\b)", re.IGNORECASE)


def read_markdown(markdown: str) -> Page:
    """What the parser would be slow on, or would drop for its depth, is read in full as plain text."""
    from markdown_it import MarkdownIt

    require_text(markdown)
    if len(markdown) > limits.MAX_CHARACTERS or sum(map(markdown.count, "\n*_[<`|&>")) > _MOST_MARKS:
        return read_text(markdown)
    # With `breaks`, lines reach the same unwrapping as those of plain text.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST}).enable("table")
    tokens = parser.parse(_HIDING_TAG.sub("&lt;", markdown))
    if any(token.level >= _DEEPEST - 2 for token in tokens):
        return read_text(markdown)
    return read_html(parser.renderer.render(tokens, parser.options, {}))
