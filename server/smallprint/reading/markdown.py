"""Markdown, by way of HTML."""

import re

from smallprint.reading import limits
from smallprint.reading.document import Page
from smallprint.reading.markup import SKIPPED_TAGS, read_html
from smallprint.reading.plain import read_text, require_text

_DEEPEST = 60
_MOST_STEPS = 150_000
_STEPS_A_BRACKET = 10  # each starts a search for the end of a link
_LINE_END = re.compile(r"\r\n?|\n")
_BLANK_LINE = re.compile(r"\n[ \t\r]*\n")
# A policy that mentions "<script>" must not lose everything after it.
_HIDING_TAG = re.compile(rf"<(?=/?(?:{'|'.join(sorted(SKIPPED_TAGS))})\b)", re.IGNORECASE)


def read_markdown(markdown: str) -> Page:
    """What the parser would be slow on, or would drop for its depth, is read in full as plain text."""
    from markdown_it import MarkdownIt

    require_text(markdown)
    if len(markdown) > limits.MAX_CHARACTERS or _steps(markdown) > _MOST_STEPS:
        return read_text(markdown)
    # With `breaks`, lines reach the same unwrapping as those of plain text.
    parser = MarkdownIt("commonmark", {"breaks": True, "maxNesting": _DEEPEST}).enable("table")
    # Addresses are never read, and one long definition would be written out again at each of its uses.
    parser.add_render_rule("link_open", lambda *_: '<a href="">')
    parser.add_render_rule("image", lambda *_: "")
    tokens = parser.parse(_HIDING_TAG.sub("&lt;", markdown))
    if any(token.level >= _DEEPEST - 2 for token in tokens):
        return read_text(markdown)
    return read_html(parser.renderer.render(tokens, parser.options, {}))


def _steps(markdown: str) -> int:
    """About how much work the parser has. A row or line that leaves out its "|" or ">" costs as much as the fullest."""
    steps = sum(map(markdown.count, "*_<`&")) + _STEPS_A_BRACKET * markdown.count("[")
    for stretch in _BLANK_LINE.split(markdown):
        lines = _LINE_END.split(stretch)
        steps += len(lines) * (1 + max(line.count("|") + line.count(">") for line in lines))
    return steps
