"""Measures recognition on pages that training never saw."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean

from smallprint.analysis.recognition import Recogniser
from smallprint.inference.folder import ModelFolder
from smallprint.reading import build_document
from smallprint.report import Kind
from smallprint_export.kind.samples import samples


def evaluate_kind(data: Path, models: Path) -> dict[str, float]:
    recogniser = Recogniser(ModelFolder(models / "kind"))
    outcomes: defaultdict[str, list[bool]] = defaultdict(list)
    for source, kind, page in samples(data, "test"):
        recognition = recogniser.recognise(page, build_document(page))
        is_policy = kind in (Kind.TERMS, Kind.PRIVACY)
        origin = "written " if source.startswith("written") else ""
        outcomes["kind accuracy"].append(recognition.kind is kind)
        outcomes[f"{origin}policies judged" if is_policy else f"{origin}other pages refused"].append(
            (recognition.reason is None) == is_policy
        )
    return {name: fmean(outcome) for name, outcome in sorted(outcomes.items())}
