"""Finds a negation that a sentence has and its translation lacks. The encoder hardly notices one."""

import re
import tomllib
from collections.abc import Sequence
from importlib.resources import files

from smallprint.inference.multilingual.head import Likeness

_LANGUAGES = {
    language: {name: re.compile(pattern, re.IGNORECASE) for name, pattern in patterns.items()}
    for language, patterns in tomllib.loads(
        files(__package__).joinpath("negations.toml").read_text(encoding="utf-8")
    ).items()
}
_REACH = 2  # words on each side of a negation
_IDIOM = 7  # words


def unanswered_negations(pair: Likeness, languages: tuple[str | None, str | None]) -> list[range]:
    """Of the left side. Nothing is found unless both languages are listed."""
    own, other = (_LANGUAGES.get(language or "") for language in languages)
    if not own or not other:
        return []
    ours, theirs = _denials(pair.left.words, own), _denials(pair.right.words, other)
    if len(ours) <= len(theirs):
        return []
    alike = pair.cosines.mean(axis=0)
    answered = {ours[alike[ours, column].argmax()] for column in theirs}
    # "May not" may be "is prohibited", though not where that word translates another like it.
    origins = [
        origin
        for word, origin in zip(pair.right.words, alike.argmax(axis=0), strict=True)
        if other["answers"].fullmatch(word) and not own["answers"].fullmatch(pair.left.words[origin])
    ]
    unanswered = [
        range(index, index + 1)
        for index in ours
        if index not in answered
        and all(abs(origin - index) > _REACH for origin in origins)
        and not _is_negated(pair.right.words[alike[index].argmax()], other["prefixes"])  # "not limited", "unbegrenzt"
    ]
    return unanswered[: len(ours) - len(theirs)]


def _denials(words: Sequence[str], language: dict[str, re.Pattern[str]]) -> list[int]:
    def is_idiom(index: int) -> bool:
        around = " ".join([*words[max(0, index - _IDIOM) : index], "¬", *words[index + 1 : index + _IDIOM]])
        return bool(language["idioms"].search(around))

    return [index for index, word in enumerate(words) if language["denies"].fullmatch(word) and not is_idiom(index)]


def _is_negated(word: str, prefixes: re.Pattern[str]) -> bool:
    prefix = prefixes.match(word)
    return prefix is not None and len(word) - prefix.end() >= 4
