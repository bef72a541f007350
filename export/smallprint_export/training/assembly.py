"""Writes the concerns model's folder: graphs, then the config that is fitted by running them."""

import json
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from rich.progress import track

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.scanner import findings_in
from smallprint.analysis.verdict import VerdictConfig
from smallprint.inference.cascade import Cascade, CascadeConfig, Graphs
from smallprint.inference.folder import ModelFolder
from smallprint.reading.clauses import split_clauses
from smallprint_export.corpora import claudette, tosdr
from smallprint_export.corpora.crawled import crawled_document
from smallprint_export.training import calibration, dataset, page_risk
from smallprint_export.training.agreement import check_agreement
from smallprint_export.training.graph import save_encoder
from smallprint_export.training.linear import Screen, save_screen
from smallprint_export.training.material import Material
from smallprint_export.training.network import Network
from smallprint_export.training.outputs import LABELS, UNFAIR

_CARD = Path(__file__).with_name("card.md")
_AGREEMENT_CLAUSES = 400
_SMOOTHING_CLAUSES = 200


def write_graphs(material: Material, network: Network, folder: Path) -> dict[str, float]:
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(_CARD, folder / "README.md")
    material.tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    examples = [*material.ours(), *material.cleaned]
    screen = Screen(material.outputs.sizes[1:3]).fit(material.ids(examples), examples)
    save_screen(screen, folder / "screen.onnx")
    save_encoder(network, material.ids(examples[:: len(examples) // _SMOOTHING_CLAUSES + 1]), folder)
    texts = [quote.text for quote in tosdr.quotes(material.data, "dev")][:_AGREEMENT_CLAUSES]
    return check_agreement(Graphs(ModelFolder(folder)), screen, network, texts)


def write_config(material: Material, folder: Path, checks: dict[str, Any]) -> None:
    rows = [row for row in material.labelled if row.split == "dev"]
    sentences = list(map(dataset.sentence_example, claudette.unfair_tos(material.data, "dev")))
    examples = [*map(dataset.labelled_example, rows), *sentences]
    texts, targets = [example.text for example in examples], np.stack([example.targets for example in examples])
    targets[len(rows) :, : -len(UNFAIR)] = np.nan  # CLAUDETTE's silence says nothing about our concerns

    stages = calibration.fit_stages(calibration.Logits.of(texts, Graphs(ModelFolder(folder))), targets)
    cascade_config = CascadeConfig(LABELS, material.outputs.topics, list(tosdr.RATINGS), *stages)
    _save(folder, cascade_config)
    cascade = Cascade(ModelFolder(folder))
    confidences = cascade.confidences(texts)
    thresholds = calibration.fit_thresholds(confidences, targets)
    decisive = calibration.fit_decisive(confidences[: len(rows)], rows, thresholds)

    services = tosdr.verdict_set(material.data, "train", "dev")
    found = [_found(list(s.documents.values()), cascade, thresholds) for s in track(services, "graded services")]
    graded = [
        page_risk.Graded(concerns, service.grade in page_risk.BAD_GRADES)
        for service, concerns in zip(services, found, strict=True)
        if service.grade in (*page_risk.GOOD_GRADES, *page_risk.BAD_GRADES)
    ]
    prevalence = {name: round(sum(name in f for f in found) / len(found), 3) for name in CATALOGUE.concerns}
    checks = checks | {"services": len(found), "cross_validated_auc": page_risk.cross_validated_auc(graded, decisive)}
    verdict_config = VerdictConfig(thresholds, page_risk.fit_risk(graded, decisive), prevalence)
    _save(folder, verdict_config, cascade_config, {"checks": checks})


def _found(texts: Sequence[str], cascade: Cascade, thresholds: dict[str, float]) -> dict[str, float]:
    surest: dict[str, float] = {}
    for text in texts:
        for finding in findings_in(split_clauses(crawled_document(text)), cascade, thresholds):
            surest[finding.concern] = max(finding.confidence, surest.get(finding.concern, 0))
    return {concern.id: surest[concern.id] for concern in CATALOGUE.standing(surest.keys())}


def _save(folder: Path, *parts: object) -> None:
    config = {key: value for part in parts for key, value in msgspec.to_builtins(part).items()}
    (folder / "config.json").write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")
