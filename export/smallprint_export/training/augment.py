"""Changes to a training example that leave its meaning alone."""

import random
import re
from dataclasses import replace

import numpy as np

from smallprint.analysis.catalogue import CATALOGUE
from smallprint_export.training.dataset import Example
from smallprint_export.training.outputs import LABELS

_PAINTED = [LABELS.index(concern.id) for concern in CATALOGUE.concerns.values() if concern.is_painted]
# For these, harsher wording is itself the harm.
_MATTERS_OF_NOTICE = [
    LABELS.index(label)
    for label in ("changes-without-notice", "termination-without-reason", "content-removal", "price-rises")
]
_HARSHER = (
    "without notice", "without prior notice", "without telling you", "for any reason", "for any reason whatsoever",
    "at any time", "at our sole discretion", "without notice to you", "for any or no reason", "with no warning",
)  # fmt: skip
_SYLLABLES = ("zen", "kor", "lum", "bright", "tri", "vo", "nex", "ara", "pix", "fen", "oak", "mar", "ly", "io", "hub")
_FIRM = ("", "", "", " Inc.", " Ltd", " LLC", " GmbH", " Labs", " Group")
_WE = re.compile(r"\b[Ww]e(?= (?:may|will|can|shall|might|must|won't|cannot)\b)|(?<=grant )us\b")
_AMERICAN = re.compile(
    r"(?<=[a-z]{3}[iy])z(?=e|ation|ing)|(?<=licen)s(?=es?\b)|(?<=cancel)(?=ed|ing)|(?<=behavio)(?=r)"
)


def varied(example: Example, chance: random.Random) -> Example:
    if example.is_ours and chance.random() < 0.18 and (example.targets[_PAINTED] == 1).any():
        example = _harsher(example, chance)
    text = example.text
    if chance.random() < 0.2:
        text = _WE.sub("".join(chance.sample(_SYLLABLES, 2)) + chance.choice(_FIRM), text)
    if chance.random() < 0.3:
        text = _AMERICAN.sub(_british, text)
    if chance.random() < (0.3 if example.is_ours else 0.1):
        text = _with_typo(text, chance)
    return replace(example, text=text)


def _harsher(example: Example, chance: random.Random) -> Example:
    targets = example.targets.copy()
    targets[[column for column in _MATTERS_OF_NOTICE if targets[column] != 1]] = np.nan
    text = f"{example.text.rstrip('.;')}{chance.choice([' ', ', '])}{chance.choice(_HARSHER)}."
    return replace(example, text=text, targets=targets, teaching=None)


def _british(match: re.Match[str]) -> str:
    return {"z": "s", "s": "c"}.get(match.group()) or ("l" if match.string[match.start() - 1] == "l" else "u")


def _with_typo(text: str, chance: random.Random) -> str:
    words = text.split()
    if long_words := [index for index, word in enumerate(words) if len(word) > 4]:
        index = chance.choice(long_words)
        word = words[index]
        at = chance.randrange(1, len(word) - 1)
        slip = chance.choice([word[at + 1] + word[at], word[at + 1], word[at] * 2 + word[at + 1]])
        words[index] = word[:at] + slip + word[at + 2 :]
    return " ".join(words)
