"""Weighs the words of a clause."""

import re

from smallprint.inference.scorer import Decision
from smallprint.report import WeightedPhrase

_WORD = re.compile(r"\w+(?:['’-]\w+)*")


def _words(text, decision):
    found = (
        (m, [i for i, (a, b) in enumerate(decision.spans) if a < m.end() and b > m.start()])
        for m in _WORD.finditer(text)
    )
    return [(m, t) for m, t in found if t]


def screen_phrases(text: str, decision: Decision) -> list[WeightedPhrase]:
    return [
        WeightedPhrase(start=m.start(), end=m.end(), phrase=m[0], weight=float(decision.screen_weights[t].sum()))
        for m, t in _words(text, decision)
    ]


def erased_phrases(text: str, decision: Decision) -> list[WeightedPhrase]:
    words = sorted(_words(text, decision), key=lambda w: -abs(decision.screen_weights[w[1]].sum()))
    words = words[: int(2400 / len(decision.spans) / decision.depth.value)]
    whole, *scores = decision.score_without([[], *(t for _, t in words)]).tolist()
    return [
        WeightedPhrase(start=m.start(), end=m.end(), phrase=m[0], weight=whole - s)
        for (m, _), s in zip(words, scores, strict=True)
    ]
