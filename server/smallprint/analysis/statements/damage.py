"""What extraction from a PDF does to words: how much of it a text has, and the little that is safe to undo."""

import re
import unicodedata
from enum import Enum, auto

# The answer hangs on these, and none is also two words side by side.
_KEY_WORDS = (
    "assessment assessments audit audited auditing auditor auditors audits business chain chains company compliance "
    "conduct diligence employees ensure external factories factory human independent inspect inspection inspections "
    "internal labour modern monitor monitoring operations party policies policy procurement questionnaire "
    "questionnaires slavery statement supplier suppliers supply third trafficking training vendor vendors visit "
    "visited visits"
)
_KEYS = frozenset(_KEY_WORDS.split())
_KEY_OPENINGS = frozenset(word[:length] for word in _KEYS for length in range(1, len(word)))
_LETTERS = re.compile(r"(?<!['’\w])[A-Za-z]+")
_BREAK = re.compile(r"-?\s+")
_ADDRESS = re.compile(r"://|www\.|@|\w/\w+/|\.(?:com|org|pdf|html?|co\.uk)\b", re.IGNORECASE)
_SPACED_OUT = re.compile(r"(?<!\S)(?:[A-Za-z][.,]?\s+){8,}")
_RUN_TOGETHER = re.compile(r"[a-z]{19}", re.IGNORECASE)
_GARBLED = re.compile(
    r"[\ufffd□]|[\ue000-\uf8ff]{3}|[a-z][\ue000-\uf8ff]|\(cid:\d|Ã[^\w\s]|[a-z]{2}[*~^|\\{}<>$#%=][a-z)]"
    r"|[a-z][\d)!?][a-z]{2}|[a-z]{2}\d[a-z]|(?:[a-z]{1,2}[A-Z]{1,2}){3}|(?i:[b-df-hj-np-tv-xz]{7})"
)
_LOST_F = re.compile(r"\b(?:traf?\W?cking(?<!tracking)|(?:identi|speci|certi|veri)\W?(?:ed|c|cation)|nancial)\b", re.I)
_LOST_T = re.compile(r"\b(?:(?:sec|ac|opera|organi[sz]a|inspec|informa|protec)\Wons?|commi\W?ed)\b(?<!action)", re.I)

_FEWEST_CASES = 3
_SPLIT_SHARE = 0.12
_DAMAGED_SHARE = 0.04
_DAMAGED_PASSAGE = 600  # characters: enough to hide an answer in a text of any length


class Damage(Enum):
    SPLIT_WORDS = auto()
    SPACED_OUT = auto()
    RUN_TOGETHER = auto()
    GARBLED = auto()
    LOST_LETTERS = auto()
    LOST_F_LIGATURES = auto()


def damage_in(text: str) -> list[Damage]:
    """A stray fault is not damage: most real extractions have a spaced-out heading or a mangled logo."""
    words = [word for word in text.split() if not _ADDRESS.search(word)]
    ink = sum(map(len, words))

    def is_much(lengths: list[int]) -> bool:
        return sum(lengths) > max(min(_DAMAGED_SHARE * ink, _DAMAGED_PASSAGE), 60)

    split = len(_split_keys(text))
    whole = sum(word in _KEYS for word in _LETTERS.findall(text.lower()))
    is_spaced = is_much([len(run.split()) for run in _SPACED_OUT.findall(text)])
    found = {
        Damage.SPLIT_WORDS: not is_spaced and split >= max(_FEWEST_CASES, _SPLIT_SHARE * (split + whole)),
        Damage.SPACED_OUT: is_spaced,
        Damage.RUN_TOGETHER: is_much([len(word) for word in words if _RUN_TOGETHER.search(word)]),
        Damage.GARBLED: is_much([len(word) for word in words if _GARBLED.search(word)]),
        Damage.LOST_LETTERS: len(_LOST_T.findall(text)) >= _FEWEST_CASES,
        Damage.LOST_F_LIGATURES: len(_LOST_F.findall(text)) >= _FEWEST_CASES,
    }
    return [damage for damage, is_found in found.items() if is_found]


def mended(text: str) -> str:
    """For the models only. A quote keeps the text as it was read."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    parts, position = [], 0
    for start, end in _split_keys(text):
        parts += [text[position:start], _BREAK.sub("", text[start:end])]
        position = end
    return "".join(parts) + text[position:]


def _split_keys(text: str) -> list[tuple[int, int]]:
    """Where a key word stands in pieces: "sup pliers", "au- dit"."""
    pieces = list(_LETTERS.finditer(text))
    spans: list[tuple[int, int]] = []
    for first, piece in enumerate(pieces):
        joined, last, end = piece[0].lower(), first, None
        if joined in _KEYS or (spans and piece.start() < spans[-1][1]):
            continue  # "audit or visit" is no auditor
        while joined in _KEY_OPENINGS and last + 1 < len(pieces):
            if not _BREAK.fullmatch(text, pieces[last].end(), pieces[last + 1].start()):
                break
            last += 1
            joined += pieces[last][0].lower()
            end = pieces[last].end() if joined in _KEYS else end
        if end:
            spans.append((piece.start(), end))
    return spans
