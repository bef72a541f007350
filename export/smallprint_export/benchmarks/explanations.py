"""`smallprint-export bench explanations`: whether the top words carry the decision, and how long they take."""

import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, TypeVar

import click

from smallprint.report import Explanation, Finding, Practice
from smallprint_export.benchmarks.options import data_option

if TYPE_CHECKING:
    from smallprint.analysis import Scanner
    from smallprint.analysis.practices import PracticeReader
    from smallprint_export.corpora.app350 import Policy

T = TypeVar("T")
F = TypeVar("F")
Span = tuple[int, int]

_ERASED = 3
_DRAWS = 5  # of random words, for each finding
_EACH_DOCUMENT = 5


@dataclass(frozen=True)
class Trial:
    method: str
    seconds: float
    top_drop: float
    random_drop: float


@click.command("explanations")
@data_option
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option("--findings", "count", type=click.IntRange(min=2), default=300, show_default=True)
def command(data: Path, split: str, count: int) -> None:
    """Erase each explanation's top three words and three random ones, time it, and compare it with a lawyer's marks."""
    from smallprint.analysis import Scanner
    from smallprint.reading.clauses import split_clauses
    from smallprint_export.corpora.app350 import policies
    from smallprint_export.corpora.crawled import crawled_document
    from smallprint_export.corpora.sources import sources

    scanner, chance = Scanner(), random.Random(0)
    texts = [source.text for source in sources(data) if source.split == split]
    findings = _sample(texts, lambda text: scanner.findings(crawled_document(text)), chance)
    trials = [_trial(scanner, f, f.concern, partial(_of_concern, scanner, f), chance) for f in islice(findings, count)]
    _report("Findings", trials)
    for method in sorted({trial.method for trial in trials}):
        _report(f"  by {method}", [trial for trial in trials if trial.method == method])

    if not (reader := scanner.practices):
        click.echo("The model of privacy practices is not installed.")
        return
    labelled = [policy for policy in policies(data) if policy.split == split]
    practices = _sample(labelled, lambda policy: reader.read(policy.document, split_clauses(policy.document)), chance)
    _report(
        "Practices",
        [_trial(scanner, p, p.practice, partial(_of_practice, reader, p), chance) for p in islice(practices, count)],
    )
    _report_agreement(scanner, labelled)


def top_words(explanation: Explanation) -> list[Span]:
    """Three words and no more, so that a phrase gains nothing over the random ones."""
    in_favour = (phrase for phrase in explanation.phrases if phrase.weight > 0)
    return [word for phrase in in_favour for word in _words(explanation.text, phrase.start, phrase.end)][:_ERASED]


def without(text: str, words: Iterable[Span]) -> str:
    for start, end in sorted(words, reverse=True):
        text = text[:start] + text[end:]
    return " ".join(text.split())


def _words(text: str, start: int, end: int) -> list[Span]:
    from smallprint.analysis.clause_words import WORD

    return [word.span() for word in WORD.finditer(text, start, end)]


def _sample(documents: Sequence[T], read: Callable[[T], Sequence[F]], chance: random.Random) -> Iterator[F]:
    """A few from each of many documents."""
    for document in chance.sample(documents, len(documents)):
        found = read(document)
        yield from chance.sample(found, min(len(found), _EACH_DOCUMENT))


def _of_concern(scanner: "Scanner", finding: Finding, text: str) -> float:
    """As a scan would give it, whichever stage settles the shortened clause."""
    return float(scanner.scorer.confidences([text])[0, scanner.scorer.labels.index(finding.concern)])


def _of_practice(reader: "PracticeReader", found: Practice, text: str) -> float:
    """A clause that has turned from yes to no, or back, gives the first reading no confidence."""
    return reader.confidence(text, found.practice) * (reader.performed(text, found.practice) == found.performed)


def _trial(
    scanner: "Scanner", found: Finding | Practice, label: str, confidence: Callable[[str], float], chance: random.Random
) -> Trial:
    from smallprint.analysis.explanation import explain

    began = time.perf_counter()
    explanation = explain(scanner, found.quote, label, found.lead_in)
    seconds = time.perf_counter() - began
    text = explanation.text
    words, whole = _words(text, 0, len(text)), confidence(text)
    draws = (chance.sample(words, min(len(words), _ERASED)) for _ in range(_DRAWS))
    return Trial(
        explanation.method,
        seconds,
        top_drop=whole - confidence(without(text, top_words(explanation))),
        random_drop=whole - fmean(confidence(without(text, drawn)) for drawn in draws),
    )


def _report(name: str, trials: Sequence[Trial]) -> None:
    top, chance = fmean(trial.top_drop for trial in trials), fmean(trial.random_drop for trial in trials)
    times = sorted(trial.seconds * 1000 for trial in trials)
    click.echo(
        f"{name} ({len(trials)}): confidence falls {top:.3f} without the top words and {chance:.3f} without random "
        f"ones, {top / chance:.1f}x; median {median(times):.0f} ms, p95 {times[len(times) * 95 // 100]:.0f} ms, "
        f"slowest {times[-1]:.0f} ms"
    )


def _report_agreement(scanner: "Scanner", labelled: Iterable["Policy"]) -> None:
    """Explains whole segments. One that is marked throughout is left out, since any word would be a hit."""
    from smallprint.analysis.explanation import MAX_CLAUSE_CHARACTERS, explain

    hits, by_chance, silent = [], [], 0
    for text, practice, marked in _marked_segments(labelled):
        share = _inside(_words(text, 0, len(text)), marked)
        if share == 1 or len(text) > MAX_CLAUSE_CHARACTERS:
            continue
        if top := top_words(explain(scanner, text, practice)):
            hits.append(_inside(top, marked))
            by_chance.append(share)
        else:
            silent += 1
    click.echo(
        f"Top words inside the lawyer's sentences ({len(hits)} labels of partly marked segments): {fmean(hits):.1%}, "
        f"by chance {fmean(by_chance):.1%}; for {silent} more labels the model has no word in favour"
    )


def _marked_segments(labelled: Iterable["Policy"]) -> Iterator[tuple[str, str, list[Span]]]:
    """Each segment's text, with each of its practices and the sentences that were marked for that one."""
    for policy in labelled:
        for paragraph, claims, sentences in zip(
            policy.document.paragraphs, policy.segments, policy.sentences, strict=True
        ):
            text = paragraph.text
            for practice in sorted({name for name, _ in claims}):
                marked = [quote for quote, said in sentences.items() if practice in dict(said) and quote in text]
                if marked:
                    yield text, practice, [(text.index(quote), text.index(quote) + len(quote)) for quote in marked]


def _inside(words: Sequence[Span], sentences: Sequence[Span]) -> float:
    return fmean(any(start <= word[0] < end for start, end in sentences) for word in words)
