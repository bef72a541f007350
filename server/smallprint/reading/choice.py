"""Chooses the blocks that make up the policy.

A lost clause can turn a page green and a stray menu cannot. So a sentence is dropped only where the markup calls it
furniture, and rarely even there if it speaks like a contract.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate

from smallprint.reading.document import Block
from smallprint.reading.outline import Element
from smallprint.reading.passages import MOSTLY_LINKS

# Tags and ARIA roles. The site's frame is the same on every page; the others may hold part of this one.
_FRAME = frozenset({"nav", "navigation", "footer", "contentinfo"})
_FURNITURE = _FRAME | {"header", "banner", "aside", "complementary", "dialog", "alertdialog", "menu", "search"}
_FURNITURE_NAMES = re.compile(
    r"nav(?:bar|igation)?\b|menu|footer|header|masthead|sidebar|breadcrumb|newsletter|banner"
    r"|modal|popup|dialog|overlay|lightbox"
)
_CONSENT_NAMES = re.compile(r"cookie|consent|gdpr|onetrust|didomi|osano|\b(?:cmp|cky|cc)\b")
_CONSENT_BUTTON = re.compile(r"\b(?:accept|allow|reject|decline|got it|ok|agree|confirm my)", re.IGNORECASE)
_CONTRACT_SPEECH = re.compile(
    r"\b(?:may|shall|must|agree|waive|grant|reserves?|sells?|sold|shares?d?|collects?|discloses?|track|retain|renews?"
    r"|arbitrat\w+|liab\w+|refund\w*|terminat\w+|licen[sc]e|(?:we|you) (?:can|will|do not|read|keep|use))\b",
    re.IGNORECASE,
)
# Lengths, in characters.
_LONGEST_CONSENT_PROMPT = 8000
_LONGEST_FRAME = 3000
_SHORTEST_PROSE = 80
_SHORTEST_SENTENCE = 15
_SHORTEST_FULL_POLICY = 3000
_LONGEST_BUTTON = 80
_LONGEST_LINK = 200

_CORE_SHARE = 0.75
_BLOCKS_UNDER_THE_TITLE = 8


class _Tally:
    """Sums an amount for each block over any element, in constant time."""

    def __init__(self, amounts: Iterable[int]) -> None:
        self._sums = list(accumulate(amounts, initial=0))
        self.total = self._sums[-1]

    def of(self, element: Element) -> int:
        return self._sums[element.end] - self._sums[element.start]


def choose(blocks: Sequence[Block], texts: Sequence[str], elements: Sequence[Element]) -> list[bool]:
    """Whether each block belongs. Blocks that come with no ancestors, such as plain text, all do."""
    if not elements:
        return [True] * len(blocks)
    choice = _Choice(blocks, texts, elements)
    choice.drop_consent_prompts()
    choice.drop_furniture()
    choice.trim()
    return choice.chosen


class _Choice:
    def __init__(self, blocks: Sequence[Block], texts: Sequence[str], elements: Sequence[Element]) -> None:
        self._blocks, self._texts, self._elements = blocks, texts, elements
        self.chosen = [True] * len(blocks)
        self._prose = [len(text) * _is_prose(block, text) for block, text in zip(blocks, texts, strict=True)]
        self._titles = _Tally(block.tag == "h1" for block in blocks)

    def drop_consent_prompts(self) -> None:
        """Even from an empty page, where one would pass for a short cookie policy."""
        prose = _Tally(self._prose)
        buttons = _Tally(
            block.linked >= MOSTLY_LINKS and len(text) <= _LONGEST_BUTTON and bool(_CONSENT_BUTTON.search(text))
            for block, text in zip(self._blocks, self._texts, strict=True)
        )
        self._drop(
            element
            for element in self._elements
            if buttons.of(element)
            and element.tag not in ("html", "body", "main", "article")
            and prose.of(element) <= _LONGEST_CONSENT_PROMPT
            and not self._titles.of(element)
            and _CONSENT_NAMES.search(element.names.lower())
        )

    def drop_furniture(self) -> None:
        prose = _Tally(self._prose)
        core = self._core(prose)
        suspects = [element for element in self._elements if _looks_like_furniture(element)]
        suspected = _covered(suspects, len(self._blocks))
        is_clause = [is_suspect and self._is_clause(index) for index, is_suspect in enumerate(suspected)]
        clauses = _Tally(is_clause)
        content = (part for part in self._elements if part.tag in ("main", "article") or part.role == "main")
        in_content = _covered(content, len(self._blocks))
        unwanted = []
        for element in suspects:
            in_core = core.start <= element.start and element.end <= core.end and core.tag not in ("html", "body")
            if _FRAME & {element.tag, element.role} and not in_content[element.start]:
                is_unwanted = prose.of(element) <= _LONGEST_FRAME and not self._titles.of(element)
            elif in_core:
                is_unwanted = element.tag == "footer" and not prose.of(element)
            else:
                is_unwanted = not clauses.of(element) and prose.of(element) <= prose.total / 4
            if is_unwanted:
                unwanted.append(element)
        were_chosen = self.chosen.copy()
        self._drop(unwanted)
        # A footer's clauses count beside a policy. On a page that is otherwise empty they must not pass for one.
        lost = [index for index, was in enumerate(were_chosen) if was and is_clause[index] and not self.chosen[index]]
        if sum(self._prose) > sum(len(self._texts[index]) for index in lost):
            for index in lost:
                self.chosen[index] = True

    def trim(self) -> None:
        """Keeps the innermost element that holds all the prose, and the title above it."""
        prose = _Tally(self._prose)
        if prose.total < _SHORTEST_FULL_POLICY:
            return  # a short page's links and labels are what tells a hub or a wall from a policy
        core, extent = self._core(prose), self._core(prose, share=1)
        for index, block in enumerate(self._blocks):
            inside = core if _is_link(block, self._texts[index]) else extent
            if not (inside.start <= index < inside.end or self._is_clause(index)):
                self.chosen[index] = False
        first = next(index for index, length in enumerate(self._prose) if length)
        above = range(first, max(first - _BLOCKS_UNDER_THE_TITLE, -1), -1)
        title = next((index for index in above if self._blocks[index].tag == "h1"), first)
        for index in range(title, first):
            self.chosen[index] |= self._blocks[index].linked < MOSTLY_LINKS

    def _is_clause(self, index: int) -> bool:
        text = self._texts[index]
        return not _is_link(self._blocks[index], text) and text.count(" ") > 2 and bool(_CONTRACT_SPEECH.search(text))

    def _core(self, prose: _Tally, share: float = _CORE_SHARE) -> Element:
        """The innermost element that holds this share of the prose. With several frames there may be none."""
        holders = (element for element in reversed(self._elements) if prose.of(element) >= share * prose.total > 0)
        return next(holders, Element("html", "", "", None, 0, len(self._blocks)))

    def _drop(self, elements: Iterable[Element]) -> None:
        for index, is_dropped in enumerate(_covered(elements, len(self._blocks))):
            if is_dropped:
                self.chosen[index], self._prose[index] = False, 0


def _is_link(block: Block, text: str) -> bool:
    """An <a> that was never closed makes links of whole paragraphs."""
    return block.linked >= MOSTLY_LINKS and len(text) <= _LONGEST_LINK


def _is_prose(block: Block, text: str) -> bool:
    ends_a_sentence = text.rstrip("\"”')").endswith((".", ":", ";", "!", "。"))
    return not _is_link(block, text) and len(text) >= (_SHORTEST_SENTENCE if ends_a_sentence else _SHORTEST_PROSE)


def _looks_like_furniture(element: Element) -> bool:
    if element.tag in _FURNITURE or element.role in _FURNITURE:
        return True
    return bool(element.names and _FURNITURE_NAMES.search(element.names.lower()))


def _covered(elements: Iterable[Element], blocks: int) -> list[bool]:
    """Whether each block is inside any of the elements."""
    steps = [0] * (blocks + 1)
    for element in elements:
        steps[element.start] += 1
        steps[element.end] -= 1
    return [depth > 0 for depth in accumulate(steps[:-1])]
