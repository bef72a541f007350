"""What the linear models of modern slavery statements read in a sentence."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, pairwise

import numpy as np

from smallprint.inference.scorer import Matrix
from smallprint.inference.statements.cues import plain
from smallprint.inference.statements.rules import LONGEST, Candidate, by_keywords, is_denial
from smallprint.inference.vectors import sigmoid

_ACTS = frozenset({"AUDIT", "AUDITOR", "FORM", "VISIT", "ONSITE", "SURPRISE", "ASSESS", "SCHEME"})
_TIMES = frozenset({"PLAN", "FUTURE", "WILL", "CONTINUE", "YEAR"})
_KINDS = {"AUDIT": "audit", "AUDITOR": "audit", "FORM": "form", "VISIT": "visit", "ONSITE": "visit"}
_HIRES = frozenset({"enga", "appo", "comm", "hire", "reta", "use", "uses", "used", "empl", "inst"})  # first letters
_NEAR, _SCOPE = 6, 25  # words
_STEM = 6  # letters
_APOSTROPHES = re.compile("['’]")  # the experts' sentences have none
_WORD = re.compile(r"\w+|[%$£_:]")
_DIGITS = re.compile(r"\d")
# A hundred statements are too few to learn these synonyms from. Each is a word's first six letters.
_THEMES = {
    "approve": "approv endors adopte resolu ratifi",
    "board": "board boards direct govern",
    "officer": "ceo cfo chief office presid chair chairm managi execut secret",
    "sign": "signed signat sign docusi bind name title",
    "entity": "subsid parent owned incorp listed headqu regist acn abn shareh divisi entiti struct",
    "trade": "manufa produc sells sell distri retail operat specia provid offers custom brands",
    "staff": "employ staff workfo people collea",
    "buy": "procur source sourci purcha spend import goods materi",
    "supplier": "suppli supply vendor contra subcon",
    "place": "austra canada china asia india europe countr overse kingdo states zealan region",
    "risk": "risk risks exposu vulner preval likeli suscep inhere",
    "level": "low lower high higher minima limite elevat greate modera",
    "remedy": "remedi remedy correc compen rectif repay reimbu victim redres",
    "respond": "termin suspen invest discip breach violat ceasin cease",
    "complain": "grieva whistl hotlin compla concer",
    "measure": "effect kpi kpis indica measur metric track tracki percen number progre",
    "review": "review monito assess evalua audit audits",
    "future": "will plan plans intend next future aim",
    "not": "no not none",
}
_THEME_OF = {stem: theme for theme, stems in _THEMES.items() for stem in stems.split()}
_NEIGHBOURS = (-2, -1, 0, 1, 2)
_REACHES = (4, 10)


def diligence_features(candidate: Candidate) -> set[str]:
    """A name's first word is its family, by which training scales it."""
    words = candidate.cues
    order = [word for word in words if word.isupper()]
    said = set(order)
    acts = {"AUDIT" if cue == "AUDITOR" else "VISIT" if cue == "ONSITE" else cue for cue in said & _ACTS}
    readings, watched = set(_reading(candidate)), _watched(candidate)
    features = {
        "always",
        *readings,
        f"reading about {watched}",
        *(f"about {watched} {reading}" for reading in readings),
        f"length {min(len(words).bit_length(), 6)}",
        *(f"rule {option}" for option in by_keywords(candidate)),
        *(f"cue {cue}" for cue in said),
        *(f"both {one} {other}" for one, other in combinations(sorted(said), 2) if {one, other} & _ACTS),
        *(f"then {one} {other}" for one, other in pairwise(order)),
        *(f"word {word[:_STEM]}" for word in plain(candidate.clause.text[:LONGEST]).split()),
        *(f"words {one} {other}" for one, other in pairwise(["^", *words, "$"])),
        *(f"lead {cue}" for cue in candidate.lead_in if cue.isupper()),
        *(f"word lead {word}" for word in candidate.lead_in),
        *(f"word {word[:_STEM]}" for word in plain(candidate.clause.lead_in).split()),
        *(f"word opens {word[-3:]}" for word in words[:1]),  # "Updated" is done; "Update" is on a list of plans
        *(f"word earlier {cue}" for cue in candidate.before if cue.isupper()),
        *(f"earlier {cue}" for cue in candidate.before if cue in {"PLAN", "FUTURE", "SUPPLIER"}),
        *(f"earlier {cue} {act}" for cue in candidate.before if cue in {"OUTSIDER", "SCHEME"} for act in acts),
    }
    if is_denial(words):
        features.add("denial")
    if times := sorted(_TIMES & {*said, *candidate.lead_in}):
        features.add(f"time {' '.join(times)}")
    if said & {"OUTSIDER", "SCHEME"}:
        features |= {f"outsider {act} {'INSIDER' in said}" for act in acts}
    else:
        features |= {f"nobody else {act}" for act in acts}
    for at, word in enumerate(words):
        if word in _ACTS:
            left, right = words[max(0, at - _NEAR) : at], words[at + 1 : at + 1 + _NEAR]
            features |= {f"left {near}" if near.isupper() else f"word left {near}" for near in left}
            features |= {f"right {near}" if near.isupper() else f"word right {near}" for near in right}
            features |= {f"near {word} {near}" for near in (*left, *right) if near.isupper()}
            features |= {f"over {cue}" for cue in words[:at] if cue in _TIMES or cue in {"RIGHT", "MAY", "NOT"}}
    return features


def _watched(candidate: Candidate) -> str:
    """Whom the sentence is about, which may have been said only before it."""
    if "SUPPLIER" in candidate.cues:
        return "supplier"
    if "SUPPLIER" in candidate.lead_in:
        return "supplier in lead-in"
    if {"OWN", "CUSTOMER"} & {*candidate.cues}:
        return "company"
    return "supplier earlier" if "SUPPLIER" in candidate.before else "nobody"


def _reading(candidate: Candidate) -> Iterator[str]:
    """For each audit, form or visit: in what mood it is spoken of, and who is said to do it."""
    words = [*candidate.lead_in, *candidate.cues]
    for at in range(len(candidate.lead_in), len(words)):
        act = _KINDS.get(words[at])
        if not act:
            continue
        mood = _mood(words, at)
        yield f"reading {act} {mood}"
        if mood == "done":
            for doer in _doers(words, at):
                yield f"reading {act} by {doer}"
                yield f"reading {act} by {doer} {not {'SUPPLIER', 'SITE'}.isdisjoint(words)}"
        else:
            yield f"reading {mood}"


def _mood(words: Sequence[str], at: int) -> str:
    left, right = words[max(0, at - _SCOPE) : at], words[at + 1 : at + 1 + _SCOPE]
    if "NOT" in left[-_NEAR - 1 :] or "NOT" in right[:2]:
        return "denied"
    if "NOT" in left[-2 * _NEAR - 3 :] and {"need", "necessary", "require", "required"} & {*left, *right}:
        return "denied"
    if {"RIGHT", "MAY"} & {*left[-2 * _NEAR :], *right[:2]}:
        return "allowed"
    times = [word for word in left if word in _TIMES]
    if times[-1:] == ["CONTINUE"]:
        return "done"
    if {"PLAN", "FUTURE"} & {*times} or "PLAN" in right[:3] or {"FUTURE", "WILL"} <= {*times, *right}:
        return "planned"
    if "WILL" in (*times, *right[:3]) and "YEAR" in (*times, *right):
        return "dated"
    return "done"


def _doers(words: Sequence[str], at: int) -> set[str]:
    """A "third-party supplier" or "audits of third parties" names who is watched, unless hired "to audit"."""
    doers = set()
    for place in range(max(0, at - _SCOPE), min(len(words), at + _SCOPE)):
        word, before, after = words[place], words[max(0, place - 3) : place], words[place + 1 : place + 3]
        is_watched = "SUPPLIER" in after and _KINDS.keys().isdisjoint(after) and "by" not in before
        is_hired = not _HIRES.isdisjoint(verb[:4] for verb in before) and "to" in words[max(place, at - 3) : at]
        is_denied = "NOT" in words[max(0, place - 4) : place]
        if word == "SCHEME" or (word == "OUTSIDER" and (is_hired or not is_watched) and not is_denied):
            is_plain = is_hired or "by" in before or not _KINDS.keys().isdisjoint(after)
            doers.add("outsider" if is_plain or word == "SCHEME" else "perhaps outsider")
        elif word == "INSIDER":
            doers.add("insider")
    if any("outsider" in doer for doer in doers) and "we" in words[max(0, at - 3) : at] and words[at - 1] != "OUTSIDER":
        doers.add("both")
    return doers or {"nobody"}


def criteria_features(sentence: str) -> set[str]:
    text = _APOSTROPHES.sub("", unicodedata.normalize("NFKC", sentence[:LONGEST]))
    written = _WORD.findall(_DIGITS.sub("0", text))
    words = [word.lower() for word in written]
    stems = [word[:_STEM] for word in words]
    capitals = sum(word[0].isupper() for word in written)
    themes = sorted({_THEME_OF[stem] for stem in stems if stem in _THEME_OF})
    return {
        *(f"THEME {one} {other}" for one, other in combinations_with_replacement(themes, 2)),
        f"length {len(words).bit_length()}",
        f"capitals {4 * capitals // (len(words) + 1)}",
        *words,
        *(f"{word[:4]}-" for word in words if len(word) > 3),
        *map(" ".join, pairwise(["^", *stems])),
    }


def in_context(logits: Matrix) -> Matrix:
    """A statement comes in sections, so each sentence's scores are set beside its neighbours' and its position."""
    count = len(logits)
    reach = max(_REACHES)
    chances = sigmoid(logits)
    padded = np.pad(chances, ((reach, reach), (0, 0)))

    def shifted(steps: Sequence[int]) -> Matrix:
        return np.asarray(sum(padded[reach + step : reach + step + count] for step in steps) / len(steps), np.float32)

    position = np.arange(count)[:, None]
    columns = [
        logits / 4,
        (logits - logits.max(axis=0)) / 4,
        *(shifted([step]) for step in _NEIGHBOURS),
        *(shifted(range(-far, 0)) for far in _REACHES),
        *(shifted(range(1, far + 1)) for far in _REACHES),
        position / count,
        np.exp(-position / 8),
        np.exp((position - count) / 4),
    ]
    return np.hstack(columns).astype(np.float32)
