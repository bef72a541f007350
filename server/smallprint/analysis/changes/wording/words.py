"""A clause as words: spelt out, stemmed, and marked with the senses that they share with other words."""

import re
import tomllib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import NamedTuple

from Stemmer import Stemmer

from smallprint.comparison import Span

_WORD = re.compile(
    r"\d+(?:,\d{3})*(?:\.\d+)?(?:st|nd|rd|th)?(?![^\W\d_]{4})|\d+|(?:[a-z]\.){2,}|[^\W\d_]+(?:['’][^\W\d_]+)?|[$€£¥₹%&]",
    re.IGNORECASE,
)
_CONTRACTION = re.compile(r"(.+?)(n't|'ll|'re|'ve|'m|'d|'s)")
_ENDINGS = {"n't": "not", "'ll": "will", "'re": "are", "'ve": "have", "'m": "am", "'d": "would"}
_IRREGULAR = {"cannot": "can not", "can't": "can not", "won't": "will not", "shan't": "shall not", "&": "and"}
_BRITISH = re.compile(r"(?<=\w{3}[iy])s(?=(?:e|ed|es|ing|ation|ations)$)|(?<=\w{3}o)u(?=r(?:s|al|able|ed)?$)")
_LONGEST_WORD = 40

JOINERS = frozenset({"and", "or"})


def _phrases(listed: str) -> list[str]:
    return re.split(r",\s+", listed.strip())


_LEXICON = tomllib.loads(files(__package__).joinpath("lexicon.toml").read_text(encoding="utf-8"))
FUNCTION_WORDS = frozenset(_phrases(_LEXICON["function_words"]))
_FORMS = {form: forms[0] for forms in map(_phrases, _LEXICON["forms"]) for form in forms}


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    american = _BRITISH.sub(lambda letter: "z" if letter[0] == "s" else "", word[:_LONGEST_WORD])
    # A stemmer holds the word that it is working on, so threads cannot share one.
    return str(Stemmer("english").stemWord(_FORMS.get(word) or _FORMS.get(american, american))) + word[_LONGEST_WORD:]


def _index() -> dict[tuple[str, ...], set[str]]:
    """Every beginning of a phrase is a key, so that a search knows when to stop."""
    groups = {f"same:{number}": listed for number, listed in enumerate(_LEXICON["same"])}
    groups |= {f"purpose:{name}": listed for name, listed in _LEXICON["purposes"].items()}
    groups |= {"filler": _LEXICON["filler"], "weighty": _LEXICON["weighty"]}
    for number, sides in enumerate(_LEXICON["opposed"]):
        groups |= {f"opposed:{number}:{side}": listed for side, listed in enumerate(sides.split(" | "))}
    senses: dict[tuple[str, ...], set[str]] = defaultdict(set)
    for sense, listed in groups.items():
        for phrase in _phrases(listed):
            stems = tuple(map(stem, phrase.split()))
            senses[stems].add(sense)
            for length in range(1, len(stems)):
                senses.setdefault(stems[:length], set())
    return dict(senses)


_SENSES = _index()


class Word(NamedTuple):
    """Both words of a contraction have its whole span."""

    start: int
    end: int
    text: str
    stem: str
    follows_comma: bool

    @property
    def is_content(self) -> bool:
        return self.text not in FUNCTION_WORDS


class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.words = list(_words(text))
        self.stems = [word.stem for word in self.words]
        self.texts = [word.text for word in self.words]
        self.plain = " ".join(self.texts)
        self.senses = _senses(self.stems)
        self.places: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            self.places.setdefault(word.stem, []).append(index)
        self._starts = list(accumulate((len(text) + 1 for text in self.texts), initial=0))

    def __len__(self) -> int:
        return len(self.words)

    def find(self, pattern: re.Pattern[str]) -> Iterator[tuple[re.Match[str], range]]:
        """Matches in `plain`, each with the indices of its words."""
        for match in pattern.finditer(self.plain):
            yield match, range(bisect_right(self._starts, match.start()) - 1, bisect_left(self._starts, match.end()))

    def span(self, words: range) -> Span:
        """With the bracket that closes "thirty (30)"."""
        start, end = self.words[words[0]].start, self.words[words[-1]].end
        is_open = self.text.count("(", start, end) > self.text.count(")", start, end)
        return Span(start, end + (is_open and self.text.startswith(")", end)))

    def quote(self, words: range) -> str:
        span = self.span(words)
        return self.text[span.start : span.end]


def _words(text: str) -> Iterator[Word]:
    end = 0
    for match in _WORD.finditer(text):
        between, end = text[end : match.start()], match.end()
        for word in _spelt_out(match[0].lower().replace("’", "'")):
            yield Word(match.start(), end, word, stem(word), "," in between or ";" in between)


def _spelt_out(word: str) -> list[str]:
    if word in _IRREGULAR:
        return _IRREGULAR[word].split()
    if "'" in word and (contraction := _CONTRACTION.fullmatch(word)):
        return [contraction[1], *_ENDINGS.get(contraction[2], "").split()]
    return [word.replace("," if word[0].isdigit() else ".", "")]


def _senses(stems: list[str]) -> list[set[str]]:
    senses: list[set[str]] = [set() for _ in stems]
    for start in range(len(stems)):
        for stop in range(start + 1, len(stems) + 1):
            if (found := _SENSES.get(tuple(stems[start:stop]))) is None:
                break
            for index in range(start, stop):
                senses[index] |= found
    return senses
