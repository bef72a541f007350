"""The shipped reader's figures on APP-350's test policies."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from smallprint.analysis.practices import PracticeReader
from smallprint.reading.clauses import split_clauses
from smallprint_export.corpora import app350
from smallprint_export.evaluation.figures import Figure, figure, macro_f1, share
from smallprint_export.practices.measures import common, micro_f1, table


def practice_figures(reader: PracticeReader, data: Path) -> Iterator[Figure]:
    policies = [policy for policy in app350.policies(data) if policy.split == "test"]
    read = [reader.read(policy.document, split_clauses(policy.document)) for policy in policies]
    claims = [
        [policy.claims for policy in policies],
        [frozenset((p.practice, p.performed) for p in each) for each in read],
    ]
    columns = common(table(claims[0]))
    for performed, name in ((True, "PERFORMED"), (False, "NOT_PERFORMED")):
        wanted, found = (table(side, performed) for side in claims)
        yield from _figures(f"{name}, {columns.sum()} common practices", wanted[:, columns], found[:, columns])
        yield from _figures(f"{name}, all practices", wanted, found)


def _figures(name: str, wanted: np.ndarray, found: np.ndarray) -> Iterator[Figure]:
    policies, right = range(len(wanted)), (wanted & found).sum(axis=1)
    yield figure(f"{name}, micro-F1", lambda rows: micro_f1(wanted[rows], found[rows]), policies)
    yield figure(f"{name}, macro-F1", lambda rows: macro_f1(wanted[rows], found[rows]), policies)
    yield share(f"{name}, precision", right, found.sum(axis=1), policies)
    yield share(f"{name}, recall", right, wanted.sum(axis=1), policies)
