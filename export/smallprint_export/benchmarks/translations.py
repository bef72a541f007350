"""`smallprint-export bench translations`: highlights against REFreSD's annotators, and whole contracts."""

import time
from collections import Counter
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from smallprint.bundle import bundled
from smallprint.cli.failure import plain_errors
from smallprint_export.benchmarks.options import data_option
from smallprint_export.corpora import rows

if TYPE_CHECKING:
    from smallprint.analysis.changes.translation.phrases import Head
    from smallprint.inference.multilingual.encoder import Encoder
    from smallprint.inference.multilingual.head import Likeness

_SOME, _NONE = "some_meaning_difference", "no_meaning_difference"


@click.command("translations")
@data_option
@click.option("--tuning", is_flag=True, help="Use the rows that may choose settings, in place of the others.")
@click.option("--contracts", type=click.IntRange(0), default=0, help="Also compare this many held-out contracts.")
@plain_errors()
def command(data: Path, tuning: bool, contracts: int) -> None:
    """Token F1 of the highlights on REFreSD. Needs `smallprint translations install`."""
    from smallprint.analysis.changes.translation.comparing import load
    from smallprint.inference.multilingual.head import Likeness

    encoder, head = load(bundled("models"))
    pairs = [
        (row, Likeness.of(encoder.encode(row["tokens_en"]), encoder.encode(row["tokens_fr"])))
        for row in rows(data / "refresd/refresd.jsonl.xz")
        if (row["id"][-1] in "05") == tuning and row["label"] in (_SOME, _NONE)
    ]
    click.echo("Each pair by itself")
    _report_pairs(pairs, head)
    click.echo("At the highest tolerance that a freely translated document gets")
    strictest = copy(head)
    strictest.config = replace(head.config, least_tolerance=head.config.most_tolerance)
    _report_pairs(pairs, strictest)
    if contracts:
        _report_contracts(data, contracts, encoder, head)


def _report_pairs(pairs: Sequence[tuple[dict[str, Any], "Likeness"]], head: "Head") -> None:
    differing = [(row, _marked(pair, head)) for row, pair in pairs if row["label"] == _SOME]
    for side, (code, name) in enumerate((("en", "English"), ("fr", "French"))):
        scores = token_scores((marked[side], row[f"votes_{code}"]) for row, marked in differing)
        precision, recall, f1, share, annotated = map(fmean, zip(*scores, strict=True))
        click.echo(
            f"  {name} ({len(scores)} sentences): F1 {f1:.3f}, precision {precision:.3f}, recall {recall:.3f}; "
            f"{share:.1%} of tokens marked, {annotated:.1%} by the annotators"
        )
    same = [any(_marked(pair, head)) for row, pair in pairs if row["label"] == _NONE]
    click.echo(
        f"  Pairs with any highlight: {fmean(any(marked) for _, marked in differing):.1%} of {len(differing)} with "
        f"some difference, {fmean(same):.1%} of {len(same)} with none"
    )


def token_scores(sentences: Iterable[tuple[set[int], Sequence[int]]]) -> list[tuple[float, ...]]:
    """Precision, recall, F1 and both shares, for each sentence with a token that two annotators marked."""
    scores: list[tuple[float, ...]] = []
    for marked, votes in sentences:
        if gold := {index for index, count in enumerate(votes) if count >= 2}:
            hits, shares = len(marked & gold), (len(marked) / len(votes), len(gold) / len(votes))
            scores.append((hits / max(len(marked), 1), hits / len(gold), 2 * hits / (len(marked) + len(gold)), *shares))
    return scores


def _marked(pair: "Likeness", head: "Head") -> tuple[set[int], set[int]]:
    from smallprint.analysis.changes.translation.phrases import divergences

    phrases = divergences([pair], head, ("en", "fr"))[0].phrases
    return {index for span, _ in phrases for index in span}, {index for _, span in phrases for index in span}


def _report_contracts(data: Path, count: int, encoder: "Encoder", head: "Head") -> None:
    """The shortest first, each against one language. They are as published, so some of the differences are real."""
    from smallprint.analysis.changes.translation.comparing import changes_between
    from smallprint.analysis.changes.translation.sentences import sentences_of
    from smallprint_export.corpora.crawled import crawled_document
    from smallprint_export.translation.edits import HELD_OUT_FOLD, LANGUAGES

    held_out = [row for row in rows(data / "claudette/multi50_documents.jsonl.xz") if row["fold"] == HELD_OUT_FOLD]
    texts = {(row["doc"], row["lang"]): row["text"] for row in held_out}
    names = sorted({row["doc"] for row in held_out}, key=lambda name: len(texts[name, "en"]))
    for index, name in enumerate(names[:count]):
        language = LANGUAGES[index % len(LANGUAGES)]
        original, translation = (crawled_document(texts[name, code]) for code in ("en", language))
        start = time.process_time()
        kinds = Counter(change.kind.value for change in changes_between(original, translation, encoder, head))
        click.echo(
            f"{name}, en-{language}: {len(sentences_of(original))} sentences, {len(original.text.split()):,} words; "
            f"{kinds['reworded']} reworded, {kinds['removed']} removed, {kinds['added']} added; "
            f"{time.process_time() - start:.1f} s of CPU"
        )
