"""Model-labelled pairs of wordings: lines of `same | before | after` or `differs | before | after`."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

EXAMPLES = Path(__file__).parent / "examples"


class Pair(NamedTuple):
    before: str
    after: str
    differs: bool


def read_pairs(files: Iterable[Path]) -> list[Pair]:
    pairs = []
    for file in sorted(files):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            match [part.strip() for part in line.split(" | ")]:
                case ["same" | "differs" as label, before, after]:
                    pairs.append(Pair(before, after, label == "differs"))
                case _ if line.strip() and not line.startswith("#"):
                    raise ValueError(f"Line {number} of {file} is not `same | before | after` or `differs | …`.")
    return pairs


def implied(pairs: Iterable[Pair]) -> Iterator[Pair]:
    """What follows within a group. It shows the model free rewordings that hide one change of meaning."""
    groups: dict[str, list[Pair]] = defaultdict(list)
    for pair in pairs:
        groups[pair.before].append(pair)
    for group in groups.values():
        for one, other in combinations(group, 2):
            if not (one.differs and other.differs):
                yield Pair(one.after, other.after, one.differs or other.differs)
