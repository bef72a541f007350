"""How well statements are answered, on those that were set aside."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import numpy as np

from smallprint.analysis import Scanner
from smallprint.analysis.statements.sentences import sentences_of
from smallprint.inference.folder import ModelFolder
from smallprint.inference.statements.models import CriteriaModel
from smallprint.inference.statements.rules import by_keywords, candidates
from smallprint.reading import build_document, read_text
from smallprint.report import Option
from smallprint_export.corpora import slavery
from smallprint_export.evaluation.figures import Figure, figure, macro_f1, share
from smallprint_export.statements import labels
from smallprint_export.statements.criteria import wanted_criteria


def statement_lines(scanner: Scanner, models: Path, data: Path, labelled: Path = labels.FOLDER) -> Iterator[str]:
    if not slavery.is_present(data):
        yield f"Modern slavery statements: skipped, because {data} has no slavery folder."
        return
    yield from map(str, _diligence_figures(scanner, data, labelled))
    yield from map(str, _criteria_figures(CriteriaModel(ModelFolder(models / "statements")), data))


def _diligence_figures(scanner: Scanner, data: Path, labelled: Path) -> Iterator[Figure]:
    """A statement that the scanner declines to answer has missed every option, `no` included."""
    texts, statements = slavery.texts(data), labels.labelled("test", labelled)
    pages = [read_text(texts[statement.id]) for statement in statements]
    wanted = _table([{option for span in s.spans for option in span.options} or {Option.NO} for s in statements])
    reports = [scanner.scan(page, source="statement") for page in pages]
    answers = [report.statement.options if report.statement else () for report in reports]
    selected = [candidates(sentences_of(build_document(page))) for page in pages]
    by_rule = [{option for sentence in some for option in by_keywords(sentence)} or {Option.NO} for some in selected]
    each = range(len(statements))
    yield share("Due diligence, statements answered", [bool(answer) for answer in answers], [1] * len(each), each)
    for name, found in (("model", _table(answers)), ("keyword rules", _table(by_rule))):
        yield _f1(f"Due diligence, {name}, micro-F1", wanted, found, each)
        yield share(f"Due diligence, {name}, exact match", (wanted == found).all(axis=1), [1] * len(each), each)
        for column, option in enumerate(Option):
            title = f"Due diligence, {name}, F1 of {option} ({wanted[:, column].sum()} statements)"
            yield _f1(title, wanted[:, [column]], found[:, [column]], each)


def _criteria_figures(model: CriteriaModel, data: Path) -> Iterator[Figure]:
    statements = slavery.expert_statements(data, "test")
    owners = [row for row, statement in enumerate(statements) for _ in statement.sentences]
    wanted = wanted_criteria(statements)
    found = np.vstack([model.confidences(s.sentences) for s in statements]) >= list(model.thresholds.values())
    yield figure("Criteria, macro-F1 by sentence", lambda rows: macro_f1(wanted[rows], found[rows]), owners)
    starts = np.searchsorted(owners, range(len(statements)))
    covered, said = np.logical_or.reduceat(wanted, starts), np.logical_or.reduceat(found, starts)
    yield figure("Criteria, macro-F1 by statement", lambda rows: macro_f1(covered[rows], said[rows]), starts.tolist())
    for column, name in enumerate(model.thresholds):
        yield _f1(f"Criteria, F1 of {name} by sentence", wanted[:, [column]], found[:, [column]], owners)


def _table(answers: Sequence[Collection[Option]]) -> np.ndarray:
    return np.array([[option in answer for option in Option] for answer in answers])


def _f1(name: str, wanted: np.ndarray, found: np.ndarray, groups: Sequence[int]) -> Figure:
    return share(name, 2 * (wanted & found).sum(axis=1), wanted.sum(axis=1) + found.sum(axis=1), groups)
