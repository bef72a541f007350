"""Finds where a clause names a kind of data, and describes each such mention as the linear model's features."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count

import msgspec

from smallprint.inference.denials import statements

_WORD = re.compile(r"[^\W_]+")
_PLURAL = re.compile(r"(?<=ss)es$|(?<=\w[^s])s$")
_BARE_ANSWER = re.compile(r"(?:yes|no|never)\W*$", re.IGNORECASE)
_NEAR = 4  # words on either side of a cue
_REACH = 60  # bounds the work for a clause of any length


class DataKind(msgspec.Struct, frozen=True):
    group: str
    data: str  # a row of the label
    phrase: str  # completes "They collect"
    cues: str
    needs: str = ""  # the clause must also have one of these words, if there are any
    has_parties: bool = True


# A name, a value, and the first and last word that it rests on. Naming the fields would double the reading time.
Feature = tuple[str, float, int, int]


@dataclass(frozen=True)
class Mention:
    kind: str
    words: list[str]  # of the whole clause
    spans: list[tuple[int, int]]
    cue: range  # this and the next count words
    denial: range | None

    def features(self) -> list[Feature]:
        """A denial has features of its own, so that no word for "collected" can outweigh it."""
        side = "-" if self.denial else "+"
        any_kind, this_kind = f"{side}||", f"{side}|{self.kind}|"
        words, cue = self.words, self.cue
        anchor = self.denial or cue
        features: list[Feature] = [
            (any_kind, 1, anchor[0], anchor[-1]),
            (this_kind, 1, cue[0], cue[-1]),
            (f"{this_kind}={' '.join(words[cue.start : cue.stop])}", 1, cue[0], cue[-1]),
        ]
        for index in range(max(0, cue.start - _NEAR), min(len(words), cue.stop + _NEAR)):
            if index not in cue:
                is_next = index in (cue.start - 1, cue.stop)
                placed = ("<" if index < cue.start else ">") * (1 + is_next) + words[index]
                features += [
                    (any_kind + placed, 0.3, index, index),
                    (this_kind + placed, 0.3 * (1 + is_next), index, index),
                ]
        around = range(max(0, cue.start - _REACH), min(len(words), cue.stop + _REACH))
        # The last wins, so that a repeated word counts once.
        singles = {words[index]: index for index in around}
        pairs = {f"{any_kind}{words[index]} {words[index + 1]}": index for index in around[:-1]}
        value = 1.2 * len(singles) ** -0.35
        features += [(kind + word, value, at, at) for kind in (any_kind, this_kind) for word, at in singles.items()]
        return features + [(pair, value * 0.7, at, at + 1) for pair, at in pairs.items()]


class MentionFinder:
    def __init__(self, kinds: Mapping[str, DataKind]) -> None:
        self._cues: dict[str, list[tuple[list[str], str]]] = {}
        for name, kind in kinds.items():
            for cue in map(str.split, kind.cues.split(", ")):
                stems = [_stem(word) for word in cue]
                self._cues.setdefault(stems[0], []).append((stems, name))
        self._needs = {name: frozenset(kind.needs.split()) for name, kind in kinds.items() if kind.needs}
        self._openers = {form for stem in self._cues for form in (stem, f"{stem}s", f"{stem}es")}

    def in_clause(self, clause: str, wording: str) -> list[Mention]:
        """What only the lead-in names is left to the lead-in's own clause, unless this one answers it with a word."""
        if clause.endswith("?"):
            return []
        return self.find(wording, 0 if _BARE_ANSWER.match(clause) else len(wording) - len(clause))

    def find(self, text: str, start: int = 0) -> list[Mention]:
        """The first mention of each kind in each statement, from `start` on."""
        lowered = text.replace("İ", "I").lower()  # that letter alone would lower to two
        words = _WORD.findall(lowered)
        if self._openers.isdisjoint(words):
            return []
        stems = list(map(_stem, words))
        cues = [
            (range(index, index + len(cue)), kind)
            for index in compress(count(), map(self._cues.__contains__, stems))
            for cue, kind in self._cues[stems[index]]
            if stems[index : index + len(cue)] == cue and stems[index - 1 : index] != ["non"]
        ]
        if not cues:
            return []
        spans = [word.span() for word in _WORD.finditer(lowered)]
        parts = _parts(lowered, spans)
        unmet = {kind for kind, needed in self._needs.items() if needed.isdisjoint(stems)}
        mentions: dict[tuple[str, range], Mention] = {}
        for cue, kind in cues:
            statement, denial = parts[cue.start]
            if spans[cue.start][0] >= start and kind not in unmet:
                mentions.setdefault((kind, statement), Mention(kind, stems, spans, cue, denial))
        return list(mentions.values())


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _PLURAL.sub("", word) if word[-1] == "s" and word != "contacts" else word  # "contact" is mostly a verb


def _parts(lowered: str, spans: list[tuple[int, int]]) -> list[tuple[range, range | None]]:
    """For each word, the words of its statement and of that statement's denial."""
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    parts: list[tuple[range, range | None]] = []
    for start, end, denial in statements(lowered):
        words = range(bisect_left(starts, start), bisect_left(starts, end))
        denying = denial and range(bisect_right(ends, denial[0]), bisect_left(starts, denial[1]))
        parts += [(words, denying)] * len(words)
    return parts
