"""Finds the folders that ship with Smallprint, in a checkout or an installed wheel."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["models", "extension"]) -> Path:
    package = Path(__file__).resolve().parent
    installed = package / "bundled" / name
    return installed if installed.is_dir() else package.parents[1] / name
