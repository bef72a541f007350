"""Finds text that a page holds twice, as pages with a mobile and a desktop layout do."""

from collections.abc import Sequence
from itertools import groupby

_SHORTEST_REPEAT = 600


def repeated(texts: Sequence[str], leads: Sequence[bool], hidden: Sequence[bool]) -> set[int]:
    """The paragraphs in long stretches that stand elsewhere too. Of two copies, the visible one stays.

    `leads` marks headings and lead-ins. The same list means something else under "We collect:" and "We sell:",
    so a paragraph repeats only under the same lead.
    """
    keys = []
    lead = ""
    for text, is_lead in zip(texts, leads, strict=True):
        lead = text if is_lead else lead
        keys.append((lead, text))
    originals: dict[tuple[str, str], int] = {}
    for index in sorted(range(len(texts)), key=hidden.__getitem__):
        originals.setdefault(keys[index], index)
    repeats: set[int] = set()
    for is_repeat, group in groupby(range(len(texts)), key=lambda index: originals[keys[index]] != index):
        stretch = list(group)
        if not is_repeat or sum(len(texts[index]) for index in stretch) < _SHORTEST_REPEAT:
            continue
        following = stretch[-1] + 1
        if following < len(texts) and not leads[following]:
            # What follows is new, and still needs its lead.
            repeats.update(index for index in stretch if texts[index] != keys[following][0])
        else:
            repeats.update(stretch)
    return repeats
