"""The concerns, ways out and questions of `catalogue.toml`."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

import msgspec

from smallprint.report import Severity, Stance


class Concern(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    explanation: str
    stance: Stance
    severity: Severity
    topic: str
    covers: str
    cases: tuple[int, ...]
    unfair: tuple[str, ...] = ()
    against: tuple[str, ...] = ()
    qualified_by: str = ""

    @property
    def is_painted(self) -> bool:
        return self.stance is Stance.RISK and self.severity is not Severity.MINOR


class WayOut(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    of: tuple[str, ...]
    covers: str


class Question(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    yes: str
    no: str


class _File(msgspec.Struct):
    concern: list[Concern]
    way_out: list[WayOut]
    question: list[Question]


@dataclass(frozen=True)
class Catalogue:
    concerns: dict[str, Concern]
    ways_out: dict[str, WayOut]
    questions: list[Question]

    @property
    def labels(self) -> list[str]:
        """Everything that a clause can be labelled with."""
        return [*self.concerns, *self.ways_out]

    def standing(self, found: Set[str]) -> list[Concern]:
        """The found concerns in the catalogue's order, less any protection that a found risk contradicts."""
        return [c for c in self.concerns.values() if c.id in found and found.isdisjoint(c.against)]


def _load() -> Catalogue:
    file = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_File)
    return Catalogue({c.id: c for c in file.concern}, {w.id: w for w in file.way_out}, file.question)


CATALOGUE = _load()
