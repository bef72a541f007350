"""Fills a template's slots: `{company}` from a lexicon, `{this|that}` in place."""

import re
from collections.abc import Mapping, Sequence
from enum import StrEnum
from hashlib import sha256
from random import Random

from smallprint.errors import InputError

Lexicons = Mapping[str, Sequence[str]]

_INNERMOST_SLOT = re.compile(r"\{([^{}]*)\}")
_DRAWS_FOR_EACH_FILLING = 10


class Half(StrEnum):
    """Failures are mended by looking at dev alone, so that test still says how the model does on unseen wording."""

    DEV = "dev"
    TEST = "test"


def half_of(template: str) -> Half:
    return Half.TEST if sha256(template.encode()).digest()[0] % 2 else Half.DEV


def lexicon(name: str, lexicons: Lexicons) -> Sequence[str]:
    if name not in lexicons:
        raise InputError(f"The slot {{{name}}} is not in lexicons.toml.")
    return lexicons[name]


def fill(template: str, lexicons: Lexicons, random: Random) -> str:
    chosen: dict[str, str] = {}

    def choose(slot: re.Match[str]) -> str:
        name = slot[1]
        if "|" in name:
            return random.choice(name.split("|"))
        return chosen.setdefault(name, random.choice(lexicon(name, lexicons)))

    text, slots = template, 1
    while slots:
        text, slots = _INNERMOST_SLOT.subn(choose, text)
    return text


def fillings(template: str, lexicons: Lexicons, count: int, seed: int) -> list[str]:
    """Up to `count` different sentences. They depend on no other template, so adding one leaves the rest alone."""
    random = Random(f"{seed} {template}")
    texts = (fill(template, lexicons, random) for _ in range(count * _DRAWS_FOR_EACH_FILLING))
    return list(dict.fromkeys(text[0].upper() + text[1:] for text in texts))[:count]
