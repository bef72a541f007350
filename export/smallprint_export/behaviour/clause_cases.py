"""Cases of one clause or short list."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from smallprint_export.behaviour.cases import ClauseKeepsConcerns, FindsConcern, KeepsConfidence
from smallprint_export.behaviour.definitions import Definitions
from smallprint_export.behaviour.templates import fillings, half_of

_CASES_FOR_A_TEMPLATE = 4
_PLACE_OF_ADDITION = "<+>"


def statements(definitions: Definitions, seed: int) -> Iterator[FindsConcern]:
    for template in definitions.templates:
        kind = definitions.kinds[template.kind]
        for text in fillings(template.text, definitions.lexicons, _CASES_FOR_A_TEMPLATE, seed):
            yield FindsConcern(
                capability=kind.capability,
                half=half_of(template.text),
                text=text,
                concern=template.concern,
                negates=kind.negates,
                found=kind.found,
            )


def perturbed(definitions: Definitions, originals: Sequence[FindsConcern], seed: int) -> Iterator[ClauseKeepsConcerns]:
    for perturbation in definitions.perturbations:
        random = Random(f"{seed} {perturbation.edits}")
        cases = (
            ClauseKeepsConcerns(
                capability=perturbation.capability,
                half=original.half,
                text=perturbation.apply(original.text, definitions.lexicons, random),
                original=original.text,
            )
            for original in random.sample(originals, len(originals))
        )
        yield from islice((case for case in cases if case.text != case.original), perturbation.cases)


def worsened(definitions: Definitions, seed: int) -> Iterator[KeepsConfidence]:
    return (
        KeepsConfidence(
            capability=f'adding "{addition.strip()}"',
            half=half_of(template),
            text=text.replace(_PLACE_OF_ADDITION, addition),
            concern=concern,
            original=text.replace(_PLACE_OF_ADDITION, ""),
        )
        for addition in definitions.direction.additions
        for concern, templates in definitions.direction.templates.items()
        for template in templates
        for text in fillings(template, definitions.lexicons, _CASES_FOR_A_TEMPLATE, seed)
    )
