"""Changes to a clause that leave its meaning alone, as `data/invariance.toml` describes them."""

import re
from random import Random

from msgspec import Struct

from smallprint_export.behaviour.templates import Lexicons, fill, lexicon

_NAMED_SLOT = re.compile(r"\{([a-z_]+)\}")


class Edit(Struct, frozen=True, forbid_unknown_fields=True):
    find: str
    put: tuple[str, ...] = (r"\g<0>",)
    places: int | None = None
    upper: bool = False

    def apply(self, text: str, lexicons: Lexicons, random: Random) -> str:
        pattern = _NAMED_SLOT.sub(lambda slot: f"(?:{'|'.join(map(re.escape, lexicon(slot[1], lexicons)))})", self.find)
        starts = [match.start() for match in re.finditer(pattern, text)]
        if self.places is not None:
            starts = random.sample(starts, min(self.places, len(starts)))
        # Chosen once, so that a company named twice is still one company.
        replacement = fill(random.choice(self.put), lexicons, random)

        def replace(match: re.Match[str]) -> str:
            if match.start() not in starts:
                return match[0]
            return match.expand(replacement).upper() if self.upper else match.expand(replacement)

        return re.sub(pattern, replace, text)


class Perturbation(Struct, frozen=True, forbid_unknown_fields=True):
    capability: str
    cases: int
    edits: tuple[Edit, ...]

    def apply(self, text: str, lexicons: Lexicons, random: Random) -> str:
        for edit in self.edits:
            text = edit.apply(text, lexicons, random)
        return text
