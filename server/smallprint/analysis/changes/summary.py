"""A comparison in one line."""

from collections import Counter
from collections.abc import Sequence

from smallprint.comparison import Change, Effect


def summary(changes: Sequence[Change]) -> str:
    effects = Counter(change.effect for change in changes)
    if effects[Effect.WORSE]:
        return f"{_counted(effects[Effect.WORSE], 'change')} for the worse"
    if effects[Effect.BETTER]:
        others = f", and {_counted(effects[Effect.NEUTRAL], 'other')}" if effects[Effect.NEUTRAL] else ""
        return f"{_counted(effects[Effect.BETTER], 'change')} for the better{others}"
    return f"{_counted(len(changes), 'change')} in meaning" if changes else "No change in meaning"


def foreign_summary(changes: Sequence[Change]) -> str:
    if not changes:
        return "No change in wording"
    return f"{_counted(len(changes), 'change')} in wording; Smallprint can tell worse from better only in English"


def translation_summary(changes: Sequence[Change]) -> str:
    return f"The meanings part in {_counted(len(changes), 'place')}" if changes else "No difference in meaning found"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
