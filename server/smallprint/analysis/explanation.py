"""Which words of a clause made a model give it a concern or a practice."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec import Struct, structs

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.clause_words import joined, phrase_of, words_read
from smallprint.analysis.erasure import erased_phrases
from smallprint.analysis.practices import PracticeReader
from smallprint.analysis.scanner import Scanner
from smallprint.errors import InputError
from smallprint.inference.scorer import Depth
from smallprint.reading.clauses import wording
from smallprint.report import Explanation, WeightedPhrase

MAX_CLAUSE_CHARACTERS = 5_000
WEIGHTS, ERASURE = "weights", "erasure"

_MOST_PHRASES = 10
_FAINT = 0.005  # would be shown as 0.00
_LONGEST_LABEL = 80


class StrongWord(Struct, frozen=True):
    phrase: str
    weight: float


class StrongestWords(Struct, frozen=True, kw_only=True):
    """What counts most for a label in any clause. Only a linear model has such a list."""

    label: str
    title: str
    model: str  # "screen" or "practices"
    words: tuple[StrongWord, ...]


def explain(scanner: Scanner, quote: str, label: str, lead_in: str = "") -> Explanation:
    """`label` is a concern's id or a practice's name. Raises InputError for another, or an empty or overlong quote."""
    text = checked_wording(quote, lead_in)
    if label in CATALOGUE.concerns:
        decision = scanner.scorer.decision(text, label)
        title, confidence = CATALOGUE.concerns[label].title, decision.confidence
        if decision.depth is Depth.SCREEN:
            words = words_read(text, decision)
            method, phrases = WEIGHTS, [phrase_of(text, [word], word.screen_weight) for word in words]
        else:
            method, phrases = ERASURE, erased_phrases(text, decision)
    else:
        reader = _reader_of(scanner, label)
        title, confidence = reader.title(label, reader.performed(text, label)), reader.confidence(text, label)
        method, phrases = WEIGHTS, reader.weights(text, label)
    heaviest = _heaviest(joined(text, phrases))
    return Explanation(
        label=label, title=title, method=method, confidence=round(confidence, 4), text=text, phrases=heaviest
    )


def strongest_words(scanner: Scanner, label: str, count: int) -> StrongestWords:
    if label in CATALOGUE.concerns:
        model, words = "screen", scanner.scorer.strongest(label, count)
    else:
        model, words = "practices", _reader_of(scanner, label).strongest(label, count)
    strong = tuple(StrongWord(phrase, round(weight, 3)) for phrase, weight in words)
    return StrongestWords(label=label, title=titles(scanner)[label], model=model, words=strong)


def titles(scanner: Scanner) -> dict[str, str]:
    """Every label that can be explained: the concerns, then the practices if their model is installed."""
    concerns = {concern.id: concern.title for concern in CATALOGUE.concerns.values()}
    reader = scanner.practices
    return concerns | ({name: reader.title(name) for name in reader.names} if reader else {})


def check_label(scanner: Scanner, label: str) -> None:
    if label not in CATALOGUE.concerns:
        _reader_of(scanner, label)


def checked_wording(quote: str, lead_in: str) -> str:
    text = wording(quote, lead_in)
    if len(text) > MAX_CLAUSE_CHARACTERS:
        raise InputError(f"A clause can be explained only up to {MAX_CLAUSE_CHARACTERS:,} characters.")
    if not quote.strip():
        raise InputError("The clause to explain is empty.")
    return text.encode(errors="replace").decode()  # the tokenizer refuses half of a surrogate pair


def _reader_of(scanner: Scanner, label: str) -> PracticeReader:
    if scanner.practices and label in scanner.practices.names:
        return scanner.practices
    label = label[:_LONGEST_LABEL]
    if similar := get_close_matches(label, titles(scanner), 1):
        hint = f"Did you mean {similar[0]}?"
    elif scanner.practices:
        hint = "`smallprint explain --labels` lists them."
    else:
        hint = "The model of privacy practices is not installed."
    raise InputError(f"There is no concern or practice called {label!r}. {hint}")


def _heaviest(phrases: Iterable[WeightedPhrase]) -> tuple[WeightedPhrase, ...]:
    ranked = sorted((p for p in phrases if abs(p.weight) > _FAINT), key=lambda phrase: -abs(phrase.weight))
    return tuple(structs.replace(phrase, weight=round(phrase.weight, 3)) for phrase in ranked[:_MOST_PHRASES])
