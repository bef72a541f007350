"""The words of a clause as a model read them, and the phrases that neighbouring words make."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from smallprint.inference.scorer import Decision
from smallprint.report import WeightedPhrase

WORD = re.compile(r"\w+(?:[^\w\s,;:/()–—]+\w+)*")  # "don't", "third-party" and "example.com" are one each
LONGEST_PHRASE = 3

_NOTABLE = 0.35  # of the heaviest word
_ALIKE = 0.7  # a word much lighter than its neighbour would only borrow that one's colour


@dataclass(frozen=True)
class Word:
    start: int
    end: int
    tokens: tuple[int, ...]  # positions in the piece that was read
    screen_weight: float


def words_read(text: str, decision: Decision) -> list[Word]:
    """In the order of the text. Of a clause that was read in pieces, only the words of the deciding piece."""
    words = []
    for match in WORD.finditer(text):
        start, end = match.span()
        if tokens := [position for position, span in enumerate(decision.spans) if span[0] < end and span[1] > start]:
            words.append(Word(start, end, tuple(tokens), float(decision.screen_weights[tokens].sum())))
    return words


def phrase_of(text: str, parts: Sequence[Word | WeightedPhrase], weight: float) -> WeightedPhrase:
    start, end = parts[0].start, parts[-1].end
    return WeightedPhrase(start=start, end=end, phrase=text[start:end], weight=weight)


def joined(text: str, phrases: Iterable[WeightedPhrase]) -> list[WeightedPhrase]:
    """Neighbours that pull the same way, and about as hard, become one phrase with the sum of their weights."""
    ordered = sorted(phrases, key=lambda phrase: phrase.start)
    notable = _NOTABLE * max((abs(phrase.weight) for phrase in ordered), default=0)

    def continues(run: list[WeightedPhrase], phrase: WeightedPhrase) -> bool:
        sizes = [abs(part.weight) for part in (*run, phrase)]
        return (
            text[run[-1].end : phrase.start].isspace()
            and run[-1].weight * phrase.weight > 0
            and min(sizes) >= max(notable, _ALIKE * max(sizes))
            and len(text[run[0].start : phrase.end].split()) <= LONGEST_PHRASE
        )

    runs: list[list[WeightedPhrase]] = []
    for phrase in ordered:
        if runs and continues(runs[-1], phrase):
            runs[-1].append(phrase)
        else:
            runs.append([phrase])
    return [phrase_of(text, run, sum(part.weight for part in run)) for run in runs]
