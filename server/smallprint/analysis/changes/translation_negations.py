"""Finds a negation that a sentence has and its translation lacks. The encoder hardly notices one."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

from smallprint.inference.multilingual_head import Likeness

_LANGUAGES = {
    language: {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
    for language, patterns in tomllib.loads(
        files(__package__).joinpath("translation_negations.toml").read_text(encoding="utf-8")
    ).items()
}
_REACH = 2  # words on each side of where a negation's counterpart should stand
_ELSEWHERE = 0.5  # a negation that is less alike than this answers another


def unanswered_negations(pair: Likeness, languages: tuple[str | None, str | None]) -> list[range]:
    """Of the left side. Nothing is found unless both languages are listed."""
    own, other = (_LANGUAGES.get(language or "") for language in languages)
    if not own or not other:
        return []
    ours, theirs = _denials(pair.left.words, own["denies"]), _denials(pair.right.words, other["denies"])
    alike = pair.cosines.mean(axis=0)
    closest = alike.argmax(axis=1)

    def is_answered(index: int) -> bool:
        # "Not limited" may be "unbegrenzt", and "may not" may be "is prohibited".
        partners = {int(column) for column in closest[max(0, index - _REACH) : index + _REACH + 1]}
        near = {column + step for column in partners for step in range(-_REACH, _REACH + 1)}
        words = pair.right.words
        return (
            any(column in near or alike[index, column] >= _ELSEWHERE for column in theirs)
            or any(other["answers"].fullmatch(word) for column, word in enumerate(words) if column in near)
            or any(_is_negated(words[column], other["prefixes"]) for column in closest[index : index + 2])
        )

    return [range(index, index + 1) for index in ours if len(ours) > len(theirs) and not is_answered(index)]


def _denials(words: Sequence[str], denies: re.Pattern[str]) -> list[int]:
    """The "no" of "No. 5" is a number sign."""
    return [
        index
        for index, word in enumerate(words)
        if denies.fullmatch(word) and not re.match(r"no\W*\d", "".join(words[index : index + 3]), re.IGNORECASE)
    ]


def _is_negated(word: str, prefixes: re.Pattern[str]) -> bool:
    prefix = prefixes.match(word)
    return prefix is not None and len(word) - prefix.end() >= 4
