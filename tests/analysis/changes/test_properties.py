import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint.analysis import Scanner
from smallprint.analysis.changes import Comparer
from smallprint.analysis.changes.alignment import align
from smallprint.analysis.changes.segments import segments_of
from smallprint.reading import build_document, read_text

seeded = settings(max_examples=40, derandomize=True, deadline=None, database=None)

sentences = st.builds(
    "{} {} {} {}.".format,
    st.sampled_from(["We may", "We will not", "You must"]),
    st.sampled_from(["keep", "publish", "erase"]),
    st.sampled_from(["the logbook", "each photo 📷", "the café’s bill"]),
    st.sampled_from(["for 30 days", "for 9 years", "when a berth is booked"]),
)
prose = st.lists(st.lists(sentences, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=8)
scraps = st.sampled_from(["We may:", "We never:", "- name", "- town", "Yes", "No", "$5", "2. Fees", "(a)", "***"])
texts = st.lists(sentences | scraps, max_size=12).map(lambda parts: "\n\n".join(["You agree to these terms.", *parts]))


@pytest.fixture(scope="module")
def compare():
    comparer = Comparer(Scanner())
    return lambda before, after: comparer.compare(read_text(before), read_text(after), sources=("old", "new"))


def segments(text):
    return segments_of(build_document(read_text(text)))


@seeded
@given(text=texts)
def test_a_text_does_not_differ_from_itself(compare, text):
    assert not compare(text, text).material


@seeded
@given(paragraphs=prose, chance=st.randoms(use_true_random=False))
def test_shuffled_paragraphs_are_no_change(compare, paragraphs, chance):
    assert not compare("\n\n".join(paragraphs), "\n\n".join(chance.sample(paragraphs, len(paragraphs)))).material


@seeded
@given(before=texts, after=texts)
def test_every_quote_and_phrase_stands_where_it_says(compare, before, after):
    comparison = compare(before, after)
    assert comparison.material == bool(comparison.changes)
    for change in comparison.changes:
        for side in ("before", "after"):
            if passage := getattr(change, side):
                assert getattr(comparison, side).text[passage.start : passage.end] == passage.quote
                spans = filter(None, (getattr(pair, side) for pair in change.phrases))
                assert all(0 <= span.start < span.end <= len(passage.quote) for span in spans)


@seeded
@given(before=texts, after=texts)
def test_swapping_the_versions_mirrors_the_alignment(before, after):
    there, back = align(segments(before), segments(after)), align(segments(after), segments(before))
    assert (there.added, there.removed) == (back.removed, back.added)
    assert {(link.before, link.after) for link in there.links} == {(link.after, link.before) for link in back.links}


@seeded
@given(before=texts, after=texts)
def test_no_new_wording_goes_unreported(before, after):
    old, new = segments(before), segments(after)
    alignment = align(old, new)
    reported = {*alignment.added, *(index for link in alignment.links for index in link.after)}
    assert {index for index, segment in enumerate(new) if segment.key not in {s.key for s in old}} <= reported
