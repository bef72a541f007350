"""The amounts, periods and ages of a clause, in a form that compares: "thirty (30) days" is "30 days"."""

import re
from collections.abc import Iterator
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from smallprint.analysis.changes.wording.words import Wording


class Measure(StrEnum):
    AMOUNT = "An amount"
    PERIOD = "A period"
    AGE = "An age"
    TIME = "A time"
    NUMBER = "A number"


class Quantity(NamedTuple):
    measure: Measure
    value: Decimal
    unit: str
    size: int  # a year is twelve of the unit "month"
    bound: str  # "most", "least" or nothing
    words: range
    is_implied: bool  # "a month" and "one" often count nothing, so they may come and go

    def equals(self, other: "Quantity") -> bool:
        if self.unit and other.unit:
            return (self.value * self.size, self.unit) == (other.value * other.size, other.unit)
        return self.value == other.value  # the 18 of "under 18" is that of "under 18 years"


_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen"
    " eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth"
_VALUES = (
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {word: value for value, word in enumerate(_ORDINALS.split(), 4)}
    | {"twice": 2, "double": 2, "triple": 3, "dozen": 12}
)
_SCALES = {"hundred": 100, "thousand": 10**3, "k": 10**3, "million": 10**6, "billion": 10**9}
_CURRENCIES = {
    "$": "usd|dollars?",
    "€": "eur|euros?",
    "£": "gbp|pounds?(?: sterling)?",
    "¥": "jpy|yen",
    "₹": "inr|rupees?",
}
_UNITS: dict[str, tuple[Measure, str, int]] = {
    "seconds?": (Measure.PERIOD, "second", 1),
    "minutes?": (Measure.PERIOD, "second", 60),
    "hours?|hourly": (Measure.PERIOD, "second", 3600),
    "(?:business|working) days?": (Measure.PERIOD, "working day", 1),
    "days?|daily": (Measure.PERIOD, "second", 86_400),
    "weeks?|weekly": (Measure.PERIOD, "second", 7 * 86_400),
    "fortnights?": (Measure.PERIOD, "second", 14 * 86_400),
    "months?|monthly": (Measure.PERIOD, "month", 1),
    "semi ?annual(?:ly)?|twice (?:a|per|each) year|twice yearly": (Measure.PERIOD, "month", 6),
    "quarterly|quarter": (Measure.PERIOD, "month", 3),
    "years?|yearly|annual(?:ly)?|annum": (Measure.PERIOD, "month", 12),
    "decades?": (Measure.PERIOD, "month", 120),
    "am": (Measure.TIME, "am", 1),
    "pm": (Measure.TIME, "pm", 1),
    "%|percent|per cent": (Measure.AMOUNT, "%", 1),
    "cents?": (Measure.AMOUNT, "$", 1),
    "mb|megabytes?": (Measure.AMOUNT, "byte", 10**6),
    "gb|gigabytes?": (Measure.AMOUNT, "byte", 10**9),
    "tb|terabytes?": (Measure.AMOUNT, "byte", 10**12),
    "cad|canadian dollars?": (Measure.AMOUNT, "cad", 1),
    "aud|australian dollars?": (Measure.AMOUNT, "aud", 1),
} | {f"{re.escape(sign)}|{names}": (Measure.AMOUNT, sign, 100) for sign, names in _CURRENCIES.items()}

_DIGITS = r"\d{1,20}(?:\.\d{1,20})?"
_SCALE = "|".join(_SCALES)
_SPELT = rf"(?:{'|'.join(_VALUES)}|hundred|thousand|million|billion)(?!\S)"
_SIGN = r"[$€£¥₹]|usd|eur|gbp|cad|aud"
_UNIT = "|".join(_UNITS)
_QUANTITY = re.compile(
    rf"(?<!\S)(?:(?:us )?(?P<sign>{_SIGN}) )?"
    rf"(?:(?P<halves>semi ?annual(?:ly)?|twice (?:a|per|each) year|twice yearly)"
    rf"|(?P<digits>{_DIGITS})(?:st|nd|rd|th)?(?: (?P<scale>{_SCALE}))?"
    rf"|(?P<spelt>{_SPELT}(?: (?:(?:(?<=hundred )|(?<=thousand ))and )?{_SPELT}){{0,9}})(?P<half> and a half)?"
    rf"|(?P<halved>half)(?: an?(?= (?:year|hour|day)))?"
    rf"|(?:an?|each|every|per|single|past|last|previous|preceding|first)"
    r"(?= (?:calendar |full )?(?:hour|day|week|fortnight|month|quarter|year|annum|decade|\w{4}byte|[mgt]b)\b)"
    rf"|(?P<often>hourly|daily|weekly|monthly|quarterly|yearly|annual(?:ly)?))"
    rf"(?: (?:calendar |consecutive |full |us |united states |more |or more )?"
    rf"(?P<unit>{_UNIT})(?P<more> and a half)?)?(?!\S)"
)
CARDINAL = re.compile(rf"{_DIGITS}|{'|'.join([*_SMALL.split(), *_TENS.split(), *_SCALES])}")
_NUMBERING = re.compile(r"\b(?:section|clause|paragraph|article|part|schedule|appendix)s? (?:[\d.]+ (?:and |to )?)*$")
_AGE_BEFORE = re.compile(r"\b(?:age(?: of| is)?|aged|under|over|(?:young|old)er than|are at least|be at least|turn) $")
_AGE_AFTER = re.compile(r" (?:old|of age|(?:or|and) (?:older|younger|over|under)|birthday)\b")
_OF_AGE = r"(?: (?:the )?age(?: of)?| of)?(?: the)?"
_BOUNDS = {
    "most": (
        r"(?:no|not)(?: be| for)? (?:more|later|longer|greater|older) than|(?:not|never)(?: to)? exceed(?:ing)?|up to"
        r"|at most|maximum|within|capped at|limited to|under|below|(?:less|fewer|younger) than",
        r"(?:or|and) (?:less|fewer|younger|under)|at most",
    ),
    "least": (
        r"(?:no|not) (?:less|fewer|earlier|younger) than|at least|minimum|over|above|(?:more|older|longer) than",
        r"(?:or|and) (?:more|older|over|above|longer)",
    ),
}
_BOUND_BEFORE = re.compile(
    rf"\b(?:{'|'.join(f'(?P<{name}>{before})' for name, (before, _) in _BOUNDS.items())}){_OF_AGE} $"
)
_BOUND_AFTER = re.compile(
    rf"(?: old| of age)? (?:{'|'.join(f'(?P<{name}>{after})' for name, (_, after) in _BOUNDS.items())})\b"
)
_REACH = 48


def quantities(wording: Wording) -> list[Quantity]:
    found: list[Quantity] = []
    for quantity in _stated(wording):
        if found and found[-1].words.stop == quantity.words.start and quantity.equals(found[-1]):
            first = found.pop()  # a number given in words, then in figures
            quantity = (quantity if quantity.unit else first)._replace(
                words=range(first.words.start, quantity.words.stop),
                bound=first.bound or quantity.bound,
                is_implied=False,
            )
        found.append(quantity)
    return found


def in_figures(wording: Wording) -> list[str]:
    """Its words with each number in one spelling. What qualifies a number, as in "30 or more days", stays."""
    texts = list(wording.texts)
    for quantity in reversed(quantities(wording)):
        start, stop = quantity.words.start, quantity.words.stop
        others = [text for text in texts[start:stop] if not CARDINAL.fullmatch(text)]
        if len(others) < len(quantity.words):
            texts[start:stop] = [f"{quantity.value.normalize():f}", *others]
        elif others[0] == "per":
            texts[start] = "an" if others[1] == "hour" else "a"
    return texts


def _stated(wording: Wording) -> Iterator[Quantity]:
    for match, words in wording.find(_QUANTITY):
        before = wording.plain[max(0, match.start() - _REACH) : match.start()]
        if _NUMBERING.search(before) or _is_list_marker(wording, words):
            continue
        measure, unit, size = _unit(match["unit"] or match["sign"] or match["often"] or match["halves"])
        value = _value(match) + Decimal("0.5" if match["more"] else 0)
        if match["halved"] and not unit:
            measure, unit, value = Measure.AMOUNT, "%", Decimal(50)
        is_years = not unit or (unit, size) == ("month", 12)
        is_age = _AGE_AFTER.match(wording.plain, match.end()) or (_AGE_BEFORE.search(before) and 10 <= value < 100)
        if is_years and is_age:
            measure = Measure.AGE
        bound = _BOUND_BEFORE.search(before) or _BOUND_AFTER.match(wording.plain, match.end())
        is_implied = not any(match.group("digits", "spelt", "halved", "often", "halves")) or match[0] == "one"
        yield Quantity(measure, value, unit, size, (bound and bound.lastgroup) or "", words, is_implied)


def _is_list_marker(wording: Wording, words: range) -> bool:
    word = wording.words[words.start]
    follows = wording.text[word.end : word.end + 1]
    if words.start == 0 and len(words) == 1 and word.text[0].isdigit():
        return follows in (".", ")") or "." in word.text
    return word.text.isdigit() and len(word.text) == 1 == len(words) and follows == ")"


def _unit(name: str | None) -> tuple[Measure, str, int]:
    matching = (unit for pattern, unit in _UNITS.items() if name and re.fullmatch(pattern, name))
    return next(matching, (Measure.NUMBER, "", 1))


def _value(match: re.Match[str]) -> Decimal:
    if match["digits"]:
        return Decimal(match["digits"]) * _SCALES.get(match["scale"], 1)
    if not match["spelt"]:
        return Decimal("0.5" if match["halved"] else 1)
    total = group = 0
    for word in match["spelt"].split():
        if word == "hundred":
            group = max(group, 1) * 100
        elif word in _SCALES:
            total, group = total + max(group, 1) * _SCALES[word], 0
        else:
            group += _VALUES.get(word, 0)
    return total + group + Decimal("0.5" if match["half"] else 0)
