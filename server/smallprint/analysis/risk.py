"""The one formula for a page's risk."""

from collections.abc import Mapping

import msgspec

from smallprint.analysis.catalogue import CATALOGUE
from smallprint.report import Override, Stance

_DECISIVE_POINTS = 1.1
# Points are fitted to whole services and to grades that ignore money, so one harsh document could add up to too few.
_PILE = 5  # distinct severe or serious risks


class RiskModel(msgspec.Struct):
    points: dict[str, float]  # what a risk adds, or a protection takes off
    decisive: dict[str, float]  # the confidence from which a concern warns by itself


def risk_shares(found: Mapping[str, float], model: RiskModel, overrides: Mapping[str, Override]) -> dict[str, float]:
    """What each concern adds to the risk, given its surest confidence. The shares add up to the risk.

    Each point halves what is left below 1. Protections take points off ordinary risks, never off decisive ones.
    """
    decisive: dict[str, float] = {}
    ordinary: dict[str, float] = {}
    relief = 0.0
    for concern in CATALOGUE.standing(found.keys()):
        if overrides.get(concern.id) is Override.IGNORE:
            continue
        points = model.points.get(concern.id, 0.0)
        if concern.stance is Stance.PROTECTION:
            relief += points * found[concern.id]
        elif found[concern.id] >= model.decisive.get(concern.id, 2):
            decisive[concern.id] = points
        else:
            ordinary[concern.id] = points * found[concern.id]
    load = sum(ordinary.values())
    is_pile = sum(CATALOGUE.concerns[name].is_painted for name in (*decisive, *ordinary)) >= _PILE
    # Some of a pile is always kept, so that the shares can still add up to the risk.
    kept = max(0.01 * is_pile, 1 - relief / load) if load else 0.0
    counted = decisive | {name: points * kept for name, points in ordinary.items()}
    total = sum(counted.values())
    risk = 1 - 0.5 ** max(total, _DECISIVE_POINTS if decisive or is_pile else 0)
    shares = {name: risk * points / total if total else 0.0 for name, points in counted.items()}
    # A concern that the user always wants a warning for fills the scale, so that no threshold hides it.
    insisted = [name for name in shares if overrides.get(name) is Override.WARN]
    return shares | {name: shares[name] + (1 - risk) / len(insisted) for name in insisted}
