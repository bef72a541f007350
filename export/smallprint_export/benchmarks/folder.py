"""Thousands of short documents through one `smallprint scan` command."""

import json
import os
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from smallprint_export.benchmarks.interfaces import SMALLPRINT
from smallprint_export.benchmarks.memory import peak_memory
from smallprint_export.corpora import rows

_SHORT = 2_000  # characters, at least


@dataclass(frozen=True)
class FolderScan:
    reports: list[dict[str, object]]
    first_seconds: float
    seconds: float
    cpu_seconds: float
    megabytes: float


def scan_folder(texts: list[str]) -> FolderScan:
    """Fails unless every text gets its line of JSON, in order."""
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number:06}.txt") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8")
        began, before = time.perf_counter(), os.times()
        with (
            subprocess.Popen([*SMALLPRINT, "scan", "--json", folder], stdout=subprocess.PIPE) as process,
            peak_memory(process.pid) as peak,
        ):
            arrivals = [(time.perf_counter() - began, line) for line in process.stdout or ()]
        seconds, after = time.perf_counter() - began, os.times()
    reports = [json.loads(line) for _, line in arrivals]
    if process.returncode or [report["source"] for report in reports] != list(map(str, files)):
        errors = [report["error"] for report in reports if "error" in report]
        raise click.ClickException(f"Exit {process.returncode}, {len(reports)} of {len(texts)} lines. {errors[:3]}")
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return FolderScan(reports, arrivals[0][0], seconds, cpu, peak.megabytes)


def folder_times(data: Path, split: str, documents: int) -> Iterator[str]:
    texts = list(islice(_short_documents(data, split), documents))
    for count in (len(texts) // 10, len(texts)):
        scan = scan_folder(texts[:count])
        unjudged = sum(report["verdict"] == "cannot_tell" for report in scan.reports)
        yield (
            f"{count:,} documents ({unjudged:,} CAN'T TELL), in order: {scan.seconds:.1f} s, "
            f"the first after {scan.first_seconds:.1f} s, {scan.cpu_seconds / scan.seconds:.1f} cores busy, "
            f"{scan.megabytes:.0f} MB in all processes"
        )


def _short_documents(data: Path, split: str) -> Iterator[str]:
    """No corpus has thousands of short documents, so long ones are cut between their paragraphs."""
    for row in rows(data / "tosdr/documents.jsonl.xz"):
        if (row["split"], row["lang"]) == (split, "en"):
            text = ""
            for line in row["text"].splitlines(keepends=True):
                if len(text := text + line) >= _SHORT:
                    yield f"{row['name']}\n\n{text}"
                    text = ""
