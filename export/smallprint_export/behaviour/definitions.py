"""Reads the tests of `data/`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.errors import InputError
from smallprint_export.behaviour.pages import Policy
from smallprint_export.behaviour.perturbations import Perturbation
from smallprint_export.behaviour.templates import Lexicons

DATA = Path(__file__).with_name("data")

_Shape = TypeVar("_Shape")


class Kind(Struct, frozen=True, forbid_unknown_fields=True):
    capability: str
    found: bool
    negates: bool = False


class Template(Struct, frozen=True):
    concern: str
    kind: str
    text: str


class Direction(Struct, frozen=True, forbid_unknown_fields=True):
    additions: list[str]
    templates: dict[str, list[str]]


class _FairTerms(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    sections: dict[str, str]


class _Twins(Struct, frozen=True, forbid_unknown_fields=True):
    severe: list[str]
    look_alike: list[str]


class Pages(Struct, frozen=True, forbid_unknown_fields=True):
    added_heading: str
    reordered: int
    with_added_risk: int
    padded: int
    friendly: list[str]
    fair: list[_FairTerms]
    verdicts: dict[str, _Twins]

    @property
    def policies(self) -> list[Policy]:
        """The fair terms, each as text and as HTML."""
        return [
            Policy(terms.title, tuple(terms.sections.items()), is_html)
            for terms in self.fair
            for is_html in (False, True)
        ]


@dataclass(frozen=True)
class Definitions:
    lexicons: Lexicons
    kinds: dict[str, Kind]
    templates: list[Template]
    perturbations: list[Perturbation]
    direction: Direction
    pages: Pages


def load_definitions(folder: Path = DATA) -> Definitions:
    kinds = _decode(folder / "kinds.toml", dict[str, Kind])
    templates = [
        Template(concern, kind, text)
        for path in sorted((folder / "clauses").glob("*.toml"))
        for concern, by_kind in _decode(path, dict[str, dict[str, list[str]]]).items()
        for kind, texts in by_kind.items()
        for text in texts
    ]
    direction = _decode(folder / "direction.toml", Direction)
    # A misspelt concern is never found, so its "must not be found" cases would all pass.
    if unknown := {*(template.concern for template in templates), *direction.templates} - CATALOGUE.concerns.keys():
        raise InputError(f"The behavioural tests name concerns that the catalogue lacks: {', '.join(sorted(unknown))}.")
    if unknown := {template.kind for template in templates} - kinds.keys():
        raise InputError(f"The behavioural tests use keys that kinds.toml lacks: {', '.join(sorted(unknown))}.")
    return Definitions(
        _decode(folder / "lexicons.toml", dict[str, list[str]]),
        kinds,
        templates,
        _decode(folder / "invariance.toml", dict[str, list[Perturbation]])["perturbation"],
        direction,
        _decode(folder / "pages.toml", Pages),
    )


def _decode(path: Path, shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.toml.decode(path.read_bytes(), type=shape)
    except msgspec.DecodeError as error:
        raise InputError(f"{path.name} is not a valid file of behavioural tests: {error}") from error
