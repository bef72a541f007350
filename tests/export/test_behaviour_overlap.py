"""The suite measures nothing if the model was trained on its sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from smallprint_export.behaviour.definitions import load_definitions
from smallprint_export.behaviour.templates import fillings
from smallprint_export.examples import written

NEARLY_EQUAL = 0.5
FILLINGS_TRIED = 30


def trigrams(text: str) -> set[tuple[str, ...]]:
    words = re.findall(r"[a-z]+", text.lower())
    return {tuple(words[start : start + 3]) for start in range(max(1, len(words) - 2))}


class Examples:
    def __init__(self, texts: Iterable[str]) -> None:
        self.trigrams = [trigrams(text) for text in texts]
        self.holding = defaultdict(list)
        for index, own in enumerate(self.trigrams):
            for trigram in own:
                self.holding[trigram].append(index)

    def similarity(self, text: str) -> float:
        """The Jaccard similarity of word trigrams to the nearest example."""
        own = trigrams(text)
        shared = Counter(index for trigram in own for index in self.holding.get(trigram, ()))
        return max((n / (len(own) + len(self.trigrams[index]) - n) for index, n in shared.items()), default=0)


def suite_wordings() -> set[str]:
    """Many more fillings than one run uses, and a list's item as the model reads it: straight after its lead-in."""
    definitions = load_definitions()
    direction, pages = definitions.direction, definitions.pages
    templates = [template.text for template in definitions.templates]
    templates += [
        template.replace("<+>", addition)
        for group in direction.templates.values()
        for template in group
        for addition in ["", *direction.additions]
    ]
    templates += [clause for twins in pages.verdicts.values() for clause in [*twins.severe, *twins.look_alike]]
    texts = {text for template in templates for text in fillings(template, definitions.lexicons, FILLINGS_TRIED, 0)}
    lists = [text.splitlines() for text in texts if "\n" in text]
    return texts | {f"{lines[0]} {lines[-1].partition(' ')[2]}" for lines in lists}


def test_no_case_is_equal_or_nearly_equal_to_a_written_training_example():
    examples = Examples(example.text for example in written())
    assert len(examples.trigrams) > 500
    assert sorted(text for text in suite_wordings() if examples.similarity(text) >= NEARLY_EQUAL) == []


def test_the_same_template_with_another_filling_counts_as_nearly_equal():
    examples = Examples(["Acme may sell your postal address to other retailers at any time."])
    assert examples.similarity("ACME may sell your postal address to other retailers, at any time") == 1
    assert examples.similarity("Zentavo can sell your postal address to other retailers at any time.") >= NEARLY_EQUAL
    assert examples.similarity("Other retailers pay us for your postal address.") < NEARLY_EQUAL
