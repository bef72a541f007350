"""Weighs words for the encoder: by how far a label's log-odds fall when the clause is read again without them."""

from collections.abc import Sequence
from itertools import chain

from smallprint.analysis.clause_words import LONGEST_PHRASE, WORD, Word, phrase_of, words_read
from smallprint.inference.scorer import Decision
from smallprint.report import WeightedPhrase

# Tokens through the whole encoder. Work is counted and not timed, so that a busy machine gives the same answer.
_BUDGET = 2_200
_FEWEST_READINGS, _FEWEST_WORDS = 10, 6
_LEADERS = 8
_ON_WORDS, _ON_STRETCHES = 0.35, 0.25  # shares of the readings in a search; the rest go on halving

Group = tuple[Word, ...]
Weights = dict[Group, float]


def erased_phrases(text: str, decision: Decision) -> list[WeightedPhrase]:
    words = tuple(words_read(text, decision))
    eraser = _Eraser(decision)
    weights = _weigh_each(words, eraser) if len(words) <= eraser.spare else _search(words, eraser)
    return [phrase_of(text, group, weight) for group, weight in weights.items() if _is_phrase(text, group)]


class _Eraser:
    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        readings = int((_BUDGET - decision.work) / (len(decision.spans) * decision.depth.value))
        self.spare = max(readings, _FEWEST_READINGS)

    def weigh(self, groups: Sequence[Group]) -> Weights:
        """The fall in log-odds without each group."""
        if not groups:
            return {}
        self.spare -= len(groups)
        scores = self._decision.score_without([[token for word in group for token in word.tokens] for group in groups])
        return dict(zip(groups, (self._decision.score - scores).tolist(), strict=True))


def _weigh_each(words: Group, eraser: _Eraser) -> Weights:
    """Words can stand in for each other ("read or scan"), and then neither is missed when erased alone.

    So the leading words are also erased together and put back one at a time, and each gets the mean of both measures.
    """
    weights = eraser.weigh([(word,) for word in words])
    by_erasure = sorted(words, key=lambda word: -weights[word,])
    by_screen = sorted(words, key=lambda word: -word.screen_weight)
    in_turn = dict.fromkeys(chain.from_iterable(zip(by_erasure, by_screen, strict=True)))
    leaders = tuple(in_turn)[: max(min(_LEADERS, eraser.spare - 1), 0)]
    if len(leaders) > 1:
        others = {word: tuple(other for other in leaders if other != word) for word in leaders}
        falls = eraser.weigh([leaders, *others.values()])
        for word in leaders:
            weights[word,] = (weights[word,] + falls[leaders] - falls[others[word]]) / 2
    return weights


def _search(words: Group, eraser: _Eraser) -> Weights:
    """For more words than readings. The screen's heaviest go singly, and the rest in stretches.

    The stretch that matters most is then halved again and again, which finds what only the encoder knows.
    """
    singly = max(int(eraser.spare * _ON_WORDS), _FEWEST_WORDS)
    likely = sorted(words, key=lambda word: -abs(word.screen_weight))[:singly]
    rest = tuple(word for word in words if word not in likely)
    weights = eraser.weigh([*((word,) for word in likely), *_divide(rest, int(eraser.spare * _ON_STRETCHES))])
    while eraser.spare >= 2 and (stretches := [group for group in weights if len(group) > 1]):
        heaviest = max(stretches, key=lambda group: abs(weights[group]))
        del weights[heaviest]
        weights |= eraser.weigh(_divide(heaviest, 2))
    return weights


def _divide(words: Group, count: int) -> list[Group]:
    return [words[len(words) * part // count : len(words) * (part + 1) // count] for part in range(count)]


def _is_phrase(text: str, group: Group) -> bool:
    """A stretch may skip words that were erased singly, or be too long to point at anything."""
    return len(WORD.findall(text, group[0].start, group[-1].end)) == len(group) <= LONGEST_PHRASE
