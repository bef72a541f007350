"""Which words of a clause made a model give it a concern or a practice."""

from collections.abc import Iterable

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.explanation_words import erased_phrases, screen_phrases
from smallprint.analysis.scanner import Scanner
from smallprint.errors import InputError
from smallprint.inference.scorer import Depth
from smallprint.reading.clauses import wording
from smallprint.report import Explanation, WeightedPhrase

MAX_CLAUSE_CHARACTERS = 5_000
_MOST_PHRASES = 10


def explain(scanner: Scanner, quote: str, label: str, lead_in: str = "") -> Explanation:
    """`label` is a concern's id or a practice's name. Raises InputError for another, or an empty or overlong quote."""
    text = wording(quote, lead_in)
    if not quote.strip():
        raise InputError("The clause to explain is empty.")
    if len(text) > MAX_CLAUSE_CHARACTERS:
        raise InputError(f"The clause is longer than the limit of {MAX_CLAUSE_CHARACTERS:,} characters.")
    if label in CATALOGUE.concerns:
        decision = scanner.scorer.decision(text, label)
        title, confidence = CATALOGUE.concerns[label].title, decision.confidence
        if decision.depth is Depth.SCREEN:
            method, phrases = "weights", screen_phrases(text, decision)
        else:
            method, phrases = "erasure", erased_phrases(text, decision)
    else:
        reader = getattr(scanner, "practices", None)
        if reader is None or label not in reader.names:
            raise InputError(f"There is no concern or practice called {label!r}.")
        title, confidence = reader.title(label, reader.performed(text, label)), reader.confidence(text, label)
        method, phrases = "weights", reader.weights(text, label)
    return Explanation(
        label=label, title=title, method=method, confidence=round(confidence, 4), text=text, phrases=_heaviest(phrases)
    )


def _heaviest(phrases: Iterable[WeightedPhrase]) -> tuple[WeightedPhrase, ...]:
    return tuple(sorted(phrases, key=lambda phrase: -abs(phrase.weight))[:_MOST_PHRASES])
