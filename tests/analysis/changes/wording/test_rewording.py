import pytest

from smallprint.analysis.changes.essence import without_pointers
from smallprint.analysis.changes.wording.rewording import Rewording


def is_unchanged(before: str, after: str) -> bool:
    return Rewording(without_pointers(before), without_pointers(after)).is_unchanged


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We give thirty (30) days' notice.", "We give 30 days' notice."),
        ("Use up to three (3) devices.", "Use up to three devices."),
        ("The fee is $1,000.00 a year.", "The fee is $1000 per year."),
        ("File it by 1 March 2027.", "File it by March 1, 2027."),
        ("You own your photos, and we store them.", "You own your photos. We store them."),
        ("This page was updated on 3 March 2026.", "This page was updated on 9 May 2026."),
        ("We may (1) warn you or (2) leave.", "We may (a) warn you or (b) leave."),
    ],
)
def test_respelt_figures_and_joined_statements_need_no_model(before: str, after: str) -> None:
    assert is_unchanged(before, after)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We keep it 30 days.", "We keep it 30 or more days."),
        ("The first month is free.", "The last month is free."),
        ("Use up to (5) devices.", "Use up to (2) devices."),
        ("Fees will be revised on 1 March 2027.", "Fees will be revised on 1 May 2027."),
        ("Photos posted from 1 March 2027 are ours.", "Photos posted from 1 March 2020 are ours."),
        ("If you leave, we refund you and we delete it.", "If you leave, we refund you. We delete it."),
    ],
)
def test_what_only_looks_like_spelling_numbering_or_a_dateline_is_a_change(before: str, after: str) -> None:
    assert not is_unchanged(before, after)
