"""`smallprint-export bench speed`: the daemon's time and memory, beside BERT-base in the same run."""

import base64
import statistics
import time
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import click
import httpx

from smallprint_export.benchmarks.daemon import running_daemon
from smallprint_export.benchmarks.options import data_option
from smallprint_export.corpora import rows

T = TypeVar("T")

_IDLE_SECONDS = 5


@click.command("speed")
@data_option
@click.option("--split", type=click.Choice(["train", "test"]), default="test", show_default=True)
@click.option(
    "--pages", default=10, show_default=True, help="How many pages BERT-base reads too, spread over the split."
)
@click.option("--soak", default=500, show_default=True, help="How many distinct pages to scan before measuring memory.")
def command(data: Path, split: str, pages: int, soak: int) -> None:
    """Time whole scans over HTTP against BERT-base, and measure start-up, repeats, memory and idle CPU."""
    import psutil

    from smallprint.analysis.practices import PracticeReader
    from smallprint.bundle import bundled
    from smallprint.inference.folder import ModelFolder
    from smallprint.reading import build_document, read_file
    from smallprint.reading.clauses import split_clauses
    from smallprint_export.benchmarks.bert_base import BertBase

    folder = data / "pages/terms"
    files = [
        folder / row["file"]
        for row in rows(folder / "index.jsonl")
        if (row["split"], row["language"], row["format"]) == (split, "en", "html")
    ]
    practices = PracticeReader(ModelFolder(bundled("models") / "practices"))
    bert = BertBase()
    bert.read(["Warm up."])
    began = time.perf_counter()
    with running_daemon() as daemon, httpx.Client(base_url=daemon.url, timeout=300, trust_env=False) as client:
        client.get("/v1/health").raise_for_status()
        click.echo(f"Ready after start: {time.perf_counter() - began:.2f} s")

        def scan(**request: str) -> httpx.Response:
            return client.post("/v1/scan", json=request).raise_for_status()

        first, repeat, baseline, tokens, labelling = [], [], 0.0, 0, 0.0
        for file in files[:: max(1, len(files) // pages)][:pages]:
            scan_file = partial(scan, file=base64.b64encode(file.read_bytes()).decode(), name=file.name)
            (seconds, reply), (again, _) = _timed(scan_file), _timed(scan_file)
            if reply.json()["verdict"] == "cannot_tell":
                continue  # no clause was judged, which would flatter us
            first.append(seconds)
            repeat.append(again)
            document = build_document(read_file(file.read_bytes(), file.name))
            clauses = split_clauses(document)
            labelling += _timed(partial(practices.read, document, clauses))[0]
            seconds, count = _timed(partial(bert.read, [clause.text for clause in clauses]))
            baseline, tokens = baseline + seconds, tokens + count
        click.echo(
            f"{len(first)} pages, {tokens:,} tokens: BERT-base {baseline:.1f} s, "
            f"Smallprint {sum(first):.2f} s, {baseline / sum(first):.1f}x"
        )
        click.echo(f"The practices reader takes {labelling:.2f} s, adding {labelling / (sum(first) - labelling):.0%}")
        for name, times in (("First scan", first), ("Repeat scan", repeat)):
            click.echo(f"{name}: median {statistics.median(times) * 1000:.0f} ms, slowest {max(times) * 1000:.0f} ms")

        texts = (row["text"] for row in rows(data / "tosdr/documents.jsonl.xz") if row["lang"] == "en")
        for text in islice(texts, soak):
            client.post("/v1/scan", json={"text": text})
        process = psutil.Process(daemon.pid)
        click.echo(f"Memory after {soak} more pages: {process.memory_info().rss / 1e6:.0f} MB")
        click.echo(f"Idle CPU: {process.cpu_percent(_IDLE_SECONDS):.1f}%")


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result
