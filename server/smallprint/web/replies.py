"""The replies that only the daemon gives. The others are in `smallprint.report` and `smallprint.comparison`."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from smallprint.report import Severity, Stance


class Health(Struct, frozen=True):
    name: Literal["smallprint"]
    version: str
    api: int
    model: str
    default_threshold: float | None = None  # `probe` must know a daemon of any version


class KnownConcern(Struct, frozen=True):
    id: str
    title: str
    explanation: str
    stance: Stance
    severity: Severity
    topic: str


class KnownConcerns(Struct, frozen=True):
    concerns: tuple[KnownConcern, ...]


@dataclass(frozen=True)
class SavedFile:
    name: str
    markup: str
