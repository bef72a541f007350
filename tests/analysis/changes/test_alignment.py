from smallprint.analysis.changes.alignment import align
from smallprint.analysis.changes.segments import segments_of
from smallprint.reading import build_document, read_text

KEEP = "We keep your logbook for two years after the voyage ends"
SHARE = "we share it with the harbour master when a berth is booked"
OTHERS = ["You must keep your password secret.", "The app shows the tides.", "These terms govern the app."]


def aligned(before: list[str], after: list[str]):
    return align(*(segments_of(build_document(read_text("\n\n".join(side)))) for side in (before, after)))


def spans(alignment):
    return [(list(link.before), list(link.after)) for link in alignment.links], alignment.removed, alignment.added


def test_a_clause_that_moved_and_changed_is_followed():
    assert spans(aligned([f"{KEEP}.", *OTHERS], [*OTHERS, f"{KEEP} or longer."])) == ([([0], [3])], [], [])


def test_a_split_and_a_merger_are_each_one_link():
    whole, parts = [f"{KEEP}, and {SHARE}."], [f"{KEEP}.", f"Also {SHARE}."]
    assert spans(aligned(whole, parts)) == ([([0], [0, 1])], [], [])
    assert spans(aligned(parts, whole)) == ([([0, 1], [0])], [], [])


def test_a_new_neighbour_is_not_taken_for_part_of_a_split():
    after = [f"{KEEP} or longer.", "We may lend the logbook to a museum."]
    assert spans(aligned([f"{KEEP}."], after)) == ([([0], [0])], [], [1])


def test_one_word_in_a_long_text_without_punctuation_stays_a_local_change():
    words = [f"w{chr(97 + n % 26)}{chr(97 + n // 26 % 26)}{chr(97 + n // 676)}" for n in range(3000)]
    links, removed, added = spans(aligned([" ".join(words)], [" ".join([*words[:100], "never", *words[100:]])]))
    assert (len(links), removed, added) == (1, [], [])
