"""HTML to blocks. extension/content/blocks.js walks a live page by the same rules."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from lxml import etree

from smallprint.errors import InputError
from smallprint.reading import limits
from smallprint.reading.document import Block, Page
from smallprint.reading.plain import require_text


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_BLOCKS = _tags(
    "address article aside blockquote body caption center dd details dialog dir div dl dt fieldset figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li main menu nav ol p pre search section summary "
    "table tbody td tfoot th thead tr ul"
)
# Not <svg> itself: one left unclosed would swallow the rest of the page, which a browser shows.
SKIPPED_TAGS = _tags(
    "audio canvas datalist desc iframe metadata noembed noframes noscript rp script select smallprint-banner style "
    "template textarea title video"
)
_LISTS = _tags("dir menu ol ul")
_SOURCE_BREAKS = re.compile(r"[\t\n\r\f]")
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*(pre|break-spaces)", re.IGNORECASE)


class _OverLimitError(Exception):
    pass


class _Setting(NamedTuple):
    """What an element passes down to the text inside it."""

    tag: str = "body"
    list_depth: int = 0
    column: int = 0
    linked: bool = False
    bold: bool = False
    preformatted: bool = False
    hidden: bool = False
    block_hidden: bool = False


class _Walker:
    """An lxml parser target. It builds no tree, so libxml2 has no depth at which to drop text silently."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.title = ""
        self._open: list[tuple[str, Mapping[str, str]]] = []
        self._settings = [_Setting()]
        self._skipping = 0
        self._in_title = False
        self._columns = [0]  # how many columns each open row has filled
        self._length = 0
        self._pieces: list[str] = []
        self._ink = self._linked = self._bold = 0
        self._first = self._settings[0]
        self._opens: list[str] = []
        self._shared = 0
        self._depth = 0  # how many ancestors all of the current block's text has
        self._lowest = 0  # the fewest elements open since the last text
        self._continues = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._open) + self._skipping >= limits.MAX_DEPTH:
            raise _OverLimitError(limits.TOO_DEEP)
        if self._skipping or _is_skipped(tag, attributes):
            self._in_title = tag == "title" and not self._skipping and not self.title
            self._skipping += 1
            return
        if tag == "br":
            self._continues = self._flush()
        elif tag in _BLOCKS:
            self._flush()
            self._continues = False
        self._settings.append(self._setting_within(tag, attributes))
        self._open.append((tag, attributes))

    def end(self, tag: str) -> None:
        if self._skipping:
            self._skipping -= 1
            self._in_title = False
            return
        if tag in _BLOCKS:
            self._flush()
            self._continues = False
            if tag == "tr":
                self._columns.pop()
        self._open.pop()
        self._settings.pop()
        self._lowest = min(self._lowest, len(self._open))

    def data(self, text: str) -> None:
        if self._skipping:
            if self._in_title:
                self.title += text
            return
        setting = self._settings[-1]
        if text.strip():
            self._note_ancestors(setting)
            ink = len("".join(text.split()))
            self._length += ink
            if self._length > limits.MAX_CHARACTERS:
                raise _OverLimitError(limits.TOO_MANY_CHARACTERS)
            self._ink += ink
            self._linked += ink * setting.linked
            self._bold += ink * setting.bold
        self._pieces.append(text)

    def close(self) -> None:
        self._flush()

    def _setting_within(self, tag: str, attributes: Mapping[str, str]) -> _Setting:
        setting = self._settings[-1]
        style = attributes.get("style", "") if attributes else ""
        parent, parent_attributes = self._open[-1] if self._open else ("", attributes)
        hidden = (
            setting.hidden
            or "hidden" in attributes
            or bool(style and _NOT_DISPLAYED.search(style))
            or (tag == "dialog" and "open" not in attributes)
            or (parent == "details" and tag != "summary" and "open" not in parent_attributes)
        )
        name, list_depth, column, linked, bold, preformatted, _, block_hidden = setting
        if tag in _BLOCKS:
            name, block_hidden = tag, hidden
            list_depth += tag in _LISTS
            if tag == "tr":
                self._columns.append(0)
            elif tag in ("td", "th"):
                column = self._columns[-1] + 1
                span = attributes.get("colspan", "")
                self._columns[-1] += max(int(span), 1) if span.isdecimal() and len(span) < 4 else 1
        linked = linked or tag == "button" or (tag == "a" and "href" in attributes)
        preformatted = preformatted or tag == "pre" or bool(style and _KEEPS_LINES.search(style))
        bold = bold or tag in ("b", "strong")
        return _Setting(name, list_depth, column, linked, bold, preformatted, hidden, block_hidden)

    def _note_ancestors(self, setting: _Setting) -> None:
        if self._ink:
            self._depth = min(self._depth, self._lowest)
        else:
            self._first = setting
            self._shared = min(self._depth, self._lowest)
            self._opens = [_describe(*element) for element in self._open[self._shared :]]
            self._depth = len(self._open)
        self._lowest = len(self._open)

    def _flush(self) -> bool:
        """Ends the current block, and says whether there was one."""
        ink = self._ink
        if ink:
            if len(self.blocks) >= limits.MAX_LINES:
                raise _OverLimitError(limits.TOO_MANY_LINES)
            first, text = self._first, "".join(self._pieces)
            has_lines = first.preformatted and "\n" in text.strip()
            shared = min(self._shared, self._depth)
            self.blocks.append(
                Block(
                    text if has_lines else _SOURCE_BREAKS.sub(" ", text),
                    "pre" if has_lines else first.tag,
                    first.list_depth,
                    shared,
                    tuple(self._opens[: self._depth - shared]),
                    linked=100 * self._linked // ink,
                    bold=self._bold == ink,
                    hidden=first.block_hidden,
                    continues=self._continues,
                    column=first.column,
                )
            )
            self._ink = self._linked = self._bold = 0
        self._pieces.clear()
        return bool(ink)


def _is_skipped(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in SKIPPED_TAGS:
        return not (tag == "template" and attributes.get("shadowrootmode") == "open")
    return attributes.get("contenteditable", "false").lower() != "false" or attributes.get("role") == "textbox"


def _describe(tag: str, attributes: Mapping[str, str]) -> str:
    names = f"{attributes.get('id', '')} {attributes.get('class', '')}".strip()
    return f"{tag}|{attributes.get('role', '')[:20]}|{names[:120]}"


def read_html(html: str) -> Page:
    require_text(html)
    data = html.encode(errors="replace")
    if len(data) > limits.MAX_BYTES:
        return limits.refusal(limits.TOO_MANY_BYTES)
    if data.count(b"<") > limits.MAX_TAGS:
        return limits.refusal(limits.TOO_MANY_TAGS)
    walker = _Walker()
    try:
        # huge_tree lifts libxml2's cap of 10 MB on one run of text or one attribute, such as an embedded image.
        etree.fromstring(data or b" ", etree.HTMLParser(target=walker, encoding="utf-8", huge_tree=True))
    except _OverLimitError as over:
        return limits.refusal(str(over))
    except etree.LxmlError as error:
        raise InputError(f"This HTML could not be parsed: {error}") from error
    return limits.read_blocks(walker.blocks, walker.title)
