"""Synthetic edits of the corpora's sentences, which are longer and untidier than the written examples."""

import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher

from smallprint.analysis.changes.wording.words import FUNCTION_WORDS, Wording
from smallprint_export.divergence.pairs import Pair

Swaps = dict[str, list[str]]

_OPENINGS = ("Please note that", "You agree that", "You acknowledge and agree that", "In addition,", "For clarity,")
_CONDITION = re.compile(r"((?:If|When|Unless|Where|Once|After|By|To|In order to) [^,]+), ([^,]+)\.")
_TWO_ITEMS = re.compile(r"(?<=, )(\w+), (\w+)(?=,| and | or )")
_ITEM = re.compile(r"(?<=,) \w+(?: \w+)?,|(?<=\w) (?:and|or) \w+(?=[,.])")
_QUALIFIER = re.compile(r",? (?:if|unless|except|without|only|for|to|with|when|where) (?:\w+ ){1,6}\w+(?=[,.])")
_OTHER_PARTY = {"we": "you", "us": "you", "our": "your", "you": "we", "your": "our"}
_PARTY = re.compile(rf"\b(?:{'|'.join(_OTHER_PARTY)})\b", re.IGNORECASE)
_SMALL_WORDS = {
    "if": ["unless", "even if", "only if"],
    "unless": ["if", "even if"],
    "all": ["some", "most"],
    "before": ["after"],
    "after": ["before"],
    "only": ["also", "mainly"],
    "including": ["excluding"],
    "our": ["your", "their"],
    "your": ["our", "their"],
}
_SHORTEST, _LONGEST = 8, 45


def synthetic_pairs(sentences: Sequence[str], written: Sequence[Pair], count: int) -> Iterator[Pair]:
    """Half keep the meaning. The others have the same harmless edits, and one that is not."""
    chance = random.Random(0)
    usable = [text for text in sentences if _SHORTEST <= len(text.split()) <= _LONGEST and not text.isupper()]
    editor = _Editor(usable, written, chance)
    for number, text in enumerate(chance.sample(usable, min(count, len(usable)))):
        changed = editor.change(text) if number % 2 else text
        reworded = editor.reword(changed, chance.randint(0 if changed != text else 1, 3))
        if reworded != text:
            yield Pair(text, reworded, changed != text)


class _Editor:
    def __init__(self, sentences: Sequence[str], written: Sequence[Pair], chance: random.Random) -> None:
        self._chance = chance
        self._synonyms = _swaps(pair for pair in written if not pair.differs)
        self._rivals = _swaps((pair for pair in written if pair.differs), alone=True)
        self._between: dict[tuple[str, str], list[str]] = defaultdict(list)
        for words in map(str.split, sentences):
            for left, word, right in zip(words, words[1:], words[2:], strict=False):
                if _is_content(word):
                    self._between[left, right].append(word)

    def reword(self, text: str, times: int) -> str:
        edits: list[Callable[[str], str]] = [lambda text: self._swap(text, self._synonyms), _turn, _reorder, self._open]
        for edit in self._chance.choices(edits, [8, 3, 3, 1], k=times):
            text = edit(text)
        return text

    def change(self, text: str) -> str:
        edits: list[Callable[[str], str]] = [
            lambda text: self._swap(text, self._rivals),
            lambda text: self._drop(text, _ITEM),
            lambda text: self._drop(text, _QUALIFIER),
            self._replace,
            self._exchange,
        ]
        self._chance.shuffle(edits)
        return next((changed for edit in edits if (changed := edit(text)) != text), text)

    def _swap(self, text: str, swaps: Swaps) -> str:
        words = text.split()
        spans = [(start, start + size) for size in (1, 2, 3) for start in range(len(words) - size + 1)]
        if known := [(start, stop) for start, stop in spans if " ".join(words[start:stop]) in swaps]:
            start, stop = self._chance.choice(known)
            words[start:stop] = [self._chance.choice(swaps[" ".join(words[start:stop])])]
        return " ".join(words)

    def _exchange(self, text: str) -> str:
        """Small words that turn a clause round, and that would otherwise be learnt as harmless."""
        if self._chance.random() < 0.5:
            return self._swap(text, _SMALL_WORDS)
        return _PARTY.sub(lambda party: _OTHER_PARTY[party[0].lower()], text)

    def _open(self, text: str) -> str:
        return f"{self._chance.choice(_OPENINGS)} {text[0].lower()}{text[1:]}"

    def _drop(self, text: str, pattern: re.Pattern[str]) -> str:
        if not (matches := list(pattern.finditer(text))):
            return text
        match = self._chance.choice(matches)
        return text[: match.start()] + text[match.end() :]

    def _replace(self, text: str) -> str:
        """With a word that the corpora have between the same neighbours, so that it reads well."""
        words = text.split()
        if places := [index for index in range(1, len(words) - 1) if _is_content(words[index])]:
            index = self._chance.choice(places)
            word = self._chance.choice(self._between.get((words[index - 1], words[index + 1]), [words[index]]))
            both = Wording(f"{word} {words[index]}")
            if both.stems[0] != both.stems[1] and not both.senses[0] & both.senses[1]:
                words[index] = word
        return " ".join(words)


def _is_content(word: str) -> bool:
    return word.isascii() and word.isalpha() and word.islower() and word not in FUNCTION_WORDS


def _turn(text: str) -> str:
    match = _CONDITION.fullmatch(text)
    return f"{match[2][0].upper()}{match[2][1:]} {match[1][0].lower()}{match[1][1:]}." if match else text


def _reorder(text: str) -> str:
    return _TWO_ITEMS.sub(r"\2, \1", text, count=1)


def _swaps(pairs: Iterable[Pair], *, alone: bool = False) -> Swaps:
    """The short replacements of lightly edited pairs. `alone` takes only those that are a pair's one edit."""
    swaps: Swaps = defaultdict(list)
    for pair in pairs:
        old, new = (text.lower().rstrip(".").split() for text in pair[:2])
        matcher = SequenceMatcher(None, old, new)
        edits = [(old[a:b], new[c:d]) for tag, a, b, c, d in matcher.get_opcodes() if tag != "equal"]
        if matcher.ratio() < 0.6 or not all(was and now for was, now in edits) or (alone and len(edits) > 1):
            continue
        for was, now in edits:
            if len(was) <= 3 and len(now) <= 3 and any(map(_is_content, was)) and any(map(_is_content, now)):
                swaps[" ".join(was)].append(" ".join(now))
                swaps[" ".join(now)].append(" ".join(was))
    return dict(swaps)
