"""Shares out the divergence model's time among the rewordings of one comparison."""

import re
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Indel

from smallprint.analysis.changes.essence import essence
from smallprint.analysis.changes.wording.meaning import Meaning
from smallprint.analysis.changes.wording.rewording import Rewording
from smallprint.comparison import PhrasePair

Texts = tuple[str, str]

# Words that the model reads, for each 20,000 of the two versions or fewer.
_JUDGED, _HIGHLIGHTED, _FOR_EACH = 1600, 800, 20_000
_BATCH = 4
_OTHER_SCRIPT = re.compile(r"[^\W\x00-\u036f\u1e00-\u1eff]")  # than Latin, the only one that the model reads


class Difference(NamedTuple):
    differs: bool
    notes: tuple[str, ...] = ()


class Judge:
    """The model reads what is likeliest to mean the same. The rest counts as different, which is the safe mistake."""

    def __init__(self, meaning: Callable[[], Meaning], words: int) -> None:
        self._meaning = meaning
        scale = max(1.0, words / _FOR_EACH)
        self._left_to_judge, self._left_to_highlight = _JUDGED * scale, _HIGHLIGHTED * scale
        self._rewording = cache(Rewording)

    def differences(self, pairs: Sequence[Texts], *, is_material: bool) -> list[Difference]:
        """Until something is known to differ there is no limit, so a comparison is never material for lack of time."""
        found = {pair: Difference(True, self._rewording(*pair).notes) for pair in pairs}
        doubtful = [pair for pair, difference in found.items() if not (difference.notes or _plainly_differ(pair))]
        is_material = is_material or len(doubtful) < len(found)
        doubtful.sort(key=lambda pair: Indel.distance(*(text.lower().split() for text in pair)))
        with ThreadPoolExecutor(2) as threads:  # one encodes while the other is in Python
            for start in range(0, len(doubtful), _BATCH):
                if is_material and self._left_to_judge <= 0:
                    break
                batch = doubtful[start : start + _BATCH]
                verdicts = list(threads.map(self._meaning().differs, [self._rewording(*pair) for pair in batch]))
                found.update(zip(batch, map(Difference, verdicts), strict=True))
                self._left_to_judge -= sum(map(_length, batch))
                is_material = is_material or any(verdicts)
        return [found[pair] for pair in pairs]

    def phrases(self, pair: Texts, *, is_english: bool) -> tuple[PhrasePair, ...]:
        """Contrastive for the pairs that are asked about first. Later ones show every word that changed."""
        if not is_english or self._left_to_highlight <= 0:
            return self._rewording(*pair).changed_words()
        self._left_to_highlight -= _length(pair)
        return self._meaning().phrases(self._rewording(*pair))


def _plainly_differ(pair: Texts) -> bool:
    """Words of another script changed, only figures or letters did, or a bare cell says something else."""
    old, new = map(essence, pair)
    if any(map(_OTHER_SCRIPT.search, set(old) ^ set(new))):
        return True
    if len(old) != len(new):
        return not (old and new)
    exchanged = [word for words in zip(old, new, strict=True) if words[0] != words[1] for word in words]
    are_marks = all(word[0].isdigit() or len(word) == 1 for word in exchanged)
    is_respelt = sorted(word.removesuffix(".00") for word in old) == sorted(word.removesuffix(".00") for word in new)
    return len(old) == 1 or (are_marks and not is_respelt)


def _length(pair: Texts) -> int:
    return sum(len(text.split()) for text in pair)
