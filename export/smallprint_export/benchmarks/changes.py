"""`smallprint-export bench changes`: real versions of policies, and the time that a rewritten one takes."""

import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import click

from smallprint.analysis import Scanner
from smallprint.analysis.changes import Comparer
from smallprint.analysis.changes.essence import essence
from smallprint.comparison import Change
from smallprint.reading import build_document, read_file, read_markdown, read_text
from smallprint_export.benchmarks.options import data_option
from smallprint_export.benchmarks.workloads import rewritten
from smallprint_export.corpora import rows

_TOPICS = ("arbitration_added", "ai_training_on_user_data_added")
_FIRST = 5
_GRAM = 5  # words
_WORDS = 10_000


@click.command("changes")
@data_option
@click.option("--split", type=click.Choice(["train", "test", "all"]), default="all", show_default=True)
@click.option("--timing/--no-timing", default=True, help="Also time versions of 10,000 and 100,000 words.")
def command(data: Path, split: str, timing: bool) -> None:
    """Compare consecutive versions of real policies, and time the comparison of rewritten ones."""
    folder = data / "pages/versions"
    comparer = Comparer(Scanner())
    hits: Counter[tuple[str, str]] = Counter()
    totals: Counter[tuple[str, str]] = Counter()
    for row in rows(folder / "index.jsonl"):
        if row["language"] != "en" or split not in ("all", row["split"]):
            continue
        before, after = (
            read_file((folder / row[side]).read_bytes(), row[side]) for side in ("before_file", "after_file")
        )
        comparison = comparer.compare(before, after, sources=("before", "after"))
        results = {f"{row['label']} pairs called material": (comparison.material, row["label"] == "substantive")}
        if row["topic"] in _TOPICS and row["evidence"]:
            is_shown = any(_shows(change, row["evidence"]) for change in comparison.changes[:_FIRST])
            results["new arbitration or AI training among the first five"] = is_shown, True
        for measure, (result, wanted) in results.items():
            for part in (row["split"], "all"):
                hits[measure, part] += result
                totals[measure, part] += 1
            if result != wanted:
                click.echo(f"Wrong: {row['id']} ({measure})")
    for measure in sorted({measure for measure, _ in totals}):
        parts = ("train", "test", "all") if split == "all" else (split,)
        click.echo(f"{measure}: " + ", ".join(f"{p} {hits[measure, p]} of {totals[measure, p]}" for p in parts))
    if timing:
        _time(data)


def _shows(change: Change, evidence: str) -> bool:
    """Whether the change quotes the evidence, or is mostly a part of it."""
    wanted = _grams(build_document(read_markdown(evidence)).text)
    quoted = _grams(change.after.quote) if change.after else set()
    return 2 * len(wanted & quoted) >= min(len(wanted), len(quoted)) > 0


def _grams(text: str) -> set[tuple[str, ...]]:
    words = essence(text)
    return {words[start : start + _GRAM] for start in range(len(words) - _GRAM + 1)}


def _time(data: Path) -> None:
    for share in (0.05, 1.0):
        seconds = []
        for words in (_WORDS, 10 * _WORDS):
            paragraphs = list(_paragraphs(data, words))
            texts = "\n\n".join(paragraphs), "\n\n".join(rewritten(paragraphs, share))
            comparer = Comparer(Scanner())  # with no clause in its cache
            comparer.compare(read_text("We will tell you."), read_text("We may tell you."), sources=("", ""))
            began, used = time.perf_counter(), time.process_time()
            comparison = comparer.compare(read_text(texts[0]), read_text(texts[1]), sources=("before", "after"))
            seconds.append(time.perf_counter() - began)
            click.echo(
                f"{words:,} words, {share:.0%} of paragraphs rewritten: {seconds[-1]:.2f} s "
                f"({time.process_time() - used:.2f} s of CPU), {len(comparison.changes):,} changes"
            )
        click.echo(f"Ten times the size takes {seconds[1] / seconds[0]:.1f} times as long")


def _paragraphs(data: Path, words: int) -> Iterator[str]:
    """Distinct paragraphs of real policies, since repeated ones would cost nothing."""
    folder = data / "pages/terms"
    seen: set[str] = set()
    for row in rows(folder / "index.jsonl"):
        if (row["split"], row["language"], row["format"]) != ("train", "en", "html"):
            continue
        for paragraph in build_document(read_file((folder / row["file"]).read_bytes(), row["file"])).paragraphs:
            if paragraph.text not in seen:
                seen.add(paragraph.text)
                yield paragraph.text
                words -= len(paragraph.text.split())
                if words <= 0:
                    return
