"""Measures the judge of wordings, rules and model together, on pairs that training never saw."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from smallprint.analysis.changes.wording.meaning import Meaning
from smallprint.analysis.changes.wording.rewording import Rewording
from smallprint_export.divergence.pairs import EXAMPLES, Pair, read_pairs
from smallprint_export.evaluation.figures import Figure, share


def divergence_figures(models: Path) -> Iterator[Figure]:
    folder = EXAMPLES / "held-out"
    if not (pairs := read_pairs(folder.glob("*.txt"))):
        raise FileNotFoundError(f"{folder} holds no pairs to judge.")
    return figures_on(pairs, models)


def figures_on(pairs: Sequence[Pair], models: Path) -> Iterator[Figure]:
    meaning = Meaning(models)
    right = [meaning.differs(Rewording(pair.before, pair.after)) == pair.differs for pair in pairs]
    for name, counted in (
        ("edits judged right", [True] * len(pairs)),
        ("changes of meaning found", [pair.differs for pair in pairs]),
        ("same-meaning rewordings passed over", [not pair.differs for pair in pairs]),
    ):
        parts = [is_right and is_counted for is_right, is_counted in zip(right, counted, strict=True)]
        yield share(name, parts, counted, [pair.before for pair in pairs])
