"""Finds how much of a document is not in English, and what it is in."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from smallprint.reading.document import Document

# Frequent in any English and rare elsewhere: not "a", "in", "is", "we" or "of", which Dutch and others share.
_ENGLISH_WORDS = (
    "about and any are be been by can from has have how if it its may not or other our such that the their these they "
    "this to use what when which who will with you your"
)
_ENGLISH = frozenset(_ENGLISH_WORDS.split())
# Shared with other languages, so they count only beside one of those, where no letter has an accent.
_ALSO_ENGLISH = frozenset({"as", "at", "for", "in", "is", "of", "on"})
_STRETCH = re.compile(r"\S.{0,299}\S{0,40}")
_SHORTEST_STRETCH = 30
_MOST_STRETCHES_IDENTIFIED = 200
_SUBSTANTIAL_SHARE = 0.1
_SUBSTANTIAL_LENGTH = 1500
_CLEAR_LEAD = 10  # in log-likelihood; English jargon leans a little toward French or Latin
_IDENTIFYING = threading.Lock()


class Languages(NamedTuple):
    main: str | None  # ISO 639; None where there are too few words to say
    foreign: str | None = None  # that of a substantial part, or of all, which is not English


def languages_of(document: Document) -> Languages:
    """py3langid takes half a second and 100 MB to load, so it sees only what common English words do not settle."""
    english, doubtful = 0, []
    for stretch in _stretches(document):
        if _is_plainly_english(stretch):
            english += len(stretch)
        elif _is_prose(stretch):
            doubtful.append(stretch)
    total = english + sum(map(len, doubtful))
    if not total:
        return Languages(None)
    substantial = min(_SUBSTANTIAL_LENGTH, _SUBSTANTIAL_SHARE * total)
    if total - english < substantial:
        return Languages("en")
    lengths = _identify(doubtful)
    english += lengths.pop("en", 0)
    if lengths.total() < substantial:
        return Languages("en")
    foreign = lengths.most_common(1)[0][0]
    return Languages("en" if english > lengths.total() else foreign, foreign)


def _stretches(document: Document) -> Iterator[str]:
    for paragraph in document.paragraphs:
        for stretch in _STRETCH.findall(paragraph.text):
            # In bytes, because one Chinese character says as much as three Latin letters.
            if len(stretch) >= _SHORTEST_STRETCH or len(stretch.encode()) >= _SHORTEST_STRETCH:
                yield stretch


def _is_plainly_english(stretch: str) -> bool:
    words = stretch.lower().split()
    count = sum(map(_ENGLISH.__contains__, words))
    if 0 < count < len(words) / 10 and all(map(str.isascii, filter(str.isalpha, stretch))):
        count += sum(map(_ALSO_ENGLISH.__contains__, words))
    return count >= len(words) / 10


def _is_prose(stretch: str) -> bool:
    """Addresses, company names and cookie names are in no language."""
    letters = "".join(filter(str.isalpha, stretch))
    if len(letters.encode()) > 1.5 * len(letters):
        return True
    words = stretch.split()
    plain = [word for word in words if word.strip(".,;:()").isalpha() and not word.istitle()]
    return len(plain) >= max(4, 0.4 * len(words))


def _identify(stretches: list[str]) -> Counter[str]:
    """The length of text in each language, estimated from an even sample."""
    import py3langid

    step = -(-len(stretches) // _MOST_STRETCHES_IDENTIFIED)
    lengths: Counter[str] = Counter()
    with _IDENTIFYING:  # or each thread would load its own copy
        for stretch in stretches[::step]:
            scores = dict(py3langid.rank(stretch))
            best = max(scores, key=scores.__getitem__)
            lengths[best if scores[best] > scores["en"] + _CLEAR_LEAD else "en"] += len(stretch) * step
    return lengths
