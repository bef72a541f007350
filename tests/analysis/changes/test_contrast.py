import random
from itertools import combinations, product

from smallprint.analysis.changes.contrast import contrast, phrase_pairs


def highlights(left, right, margin=0.1, links=None, **options):
    """With a scorer that counts the words which only one side has."""
    left, right = left.split(), right.split()
    links = links or [(left.index(word), right.index(word)) for word in set(left) & set(right)]

    def score(batch):
        assert all(ours and theirs for ours, theirs in batch)
        return [0.5 - len({left[at] for at in ours} ^ {right[at] for at in theirs}) for ours, theirs in batch]

    found = contrast(left, right, links, score, margin, **options)
    return [(" ".join(left[at] for at in ours), " ".join(right[at] for at in theirs)) for ours, theirs in found]


def test_the_shortest_phrases_that_explain_a_difference_are_chosen():
    links = [(index, index) for index in range(5)]
    assert highlights("we will keep your data", "we may keep your data", links=links) == [("will", "may")]


def test_rounds_go_on_until_nothing_gains():
    found = highlights("for thirty days we keep your data", "we keep your data and sell it")
    assert sorted(found) == [("", "and sell it"), ("for thirty days", "")]


def test_a_gain_within_the_margin_is_no_highlight():
    assert highlights("we keep your data", "we keep your data for ever", margin=2) == []


def test_one_function_word_for_another_is_no_highlight():
    assert highlights("the fee", "a fee", links=[(0, 0), (1, 1)]) == []


def test_a_side_is_never_erased_whole():
    assert highlights("yes", "no", links=[(0, 0)]) == []
    assert highlights("", "no") == []


def test_a_bound_on_candidates_keeps_the_shortest():
    assert highlights("we keep data", "we keep data for ever more", most_candidates=1) == [("", "for ever")]


def test_candidates_are_exactly_the_spans_that_no_link_leaves_and_the_unlinked_runs():
    chance, spans = random.Random(0), [range(*ends) for ends in combinations(range(7), 2)]
    for _ in range(40):
        links = {(chance.randrange(6), chance.randrange(6)) for _ in range(chance.randrange(7))}
        expected = {
            (ours, theirs)
            for ours, theirs in product([*spans, range(0)], repeat=2)
            if all((source in ours) == (target in theirs) for source, target in links)
            and (any(source in ours for source, _ in links) if ours and theirs else len(ours or theirs) >= 2)
        }
        assert set(phrase_pairs(6, 6, links)) == expected
