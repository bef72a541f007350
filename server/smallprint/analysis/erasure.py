"""Weighs words for the encoder: by how far a label's log-odds fall when the clause is read again without them."""

from collections.abc import Sequence

from smallprint.analysis.clause_words import LONGEST_PHRASE, WORD, Word, phrase_of, runs, words_read
from smallprint.inference.scorer import Decision
from smallprint.report import WeightedPhrase

# Tokens through the whole encoder. Work is counted and not timed, so that a busy machine gives the same answer.
_BUDGET = 2_300
_FEWEST_READINGS = 10
_JOINT_READINGS = 2
_ON_WORDS, _ON_STRETCHES = 0.45, 0.2  # shares of the readings in a search; the rest go on halving

Group = Sequence[Word]


def erased_phrases(text: str, decision: Decision) -> list[WeightedPhrase]:
    """Every weight is measured by erasing exactly its phrase."""
    words = words_read(text, decision)
    eraser = _Eraser(decision)
    measured = eraser.weigh([[word] for word in words]) if len(words) <= eraser.spare else _search(words, eraser)
    phrases = [phrase_of(text, group, weight) for group, weight in measured if _is_phrase(text, group)]

    gathered = sorted(runs(text, phrases), key=lambda run: -abs(sum(part.weight for part in run)))
    joinable = [run for run in gathered if len(run) > 1][: eraser.spare + _JOINT_READINGS]
    groups = [[word for word in words if run[0].start <= word.start < run[-1].end] for run in joinable]
    for run, (_, weight) in zip(joinable, eraser.weigh(groups), strict=True):
        if all(weight / part.weight > 1 for part in run):  # they count for more together than any does alone
            phrases = [*(phrase for phrase in phrases if phrase not in run), phrase_of(text, run, weight)]
    return phrases


class _Eraser:
    def __init__(self, decision: Decision) -> None:
        self._decision = decision
        readings = int((_BUDGET - decision.work) / (len(decision.spans) * decision.depth.value))
        self.spare = max(readings, _FEWEST_READINGS) - _JOINT_READINGS

    def weigh(self, groups: Sequence[Group]) -> list[tuple[Group, float]]:
        if not groups:
            return []
        self.spare -= len(groups)
        scores = self._decision.score_without([[token for word in group for token in word.tokens] for group in groups])
        return list(zip(groups, (self._decision.score - scores).tolist(), strict=True))


def _search(words: Sequence[Word], eraser: _Eraser) -> list[tuple[Group, float]]:
    """For more words than readings. The screen's heaviest go singly, and the rest in stretches.

    The stretch that matters most is then halved again and again, which finds what only the encoder knows.
    """
    likely = sorted(words, key=lambda word: -abs(word.screen_weight))[: int(eraser.spare * _ON_WORDS)]
    rest = [word for word in words if word not in likely]
    measured = eraser.weigh([*([word] for word in likely), *_divide(rest, int(eraser.spare * _ON_STRETCHES))])
    while eraser.spare >= 2 and (stretches := [entry for entry in measured if len(entry[0]) > 1]):
        heaviest = max(stretches, key=lambda entry: abs(entry[1]))
        measured.remove(heaviest)
        measured += eraser.weigh(_divide(heaviest[0], 2))
    return measured


def _divide(words: Group, count: int) -> list[Group]:
    return [words[len(words) * part // count : len(words) * (part + 1) // count] for part in range(count)]


def _is_phrase(text: str, group: Group) -> bool:
    """A stretch may skip words that were erased singly, or be too long to point at anything."""
    return len(WORD.findall(text, group[0].start, group[-1].end)) == len(group) <= LONGEST_PHRASE
