import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from smallprint import InputError
from smallprint.analysis import Evidence, Reading
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.verdict import VerdictConfig, judge
from smallprint.bundle import bundled
from smallprint.inference.folder import ModelFolder
from smallprint.report import Override, Reply, Severity, Stance, Verdict

CONFIG = ModelFolder(bundled("models") / "concerns").config(VerdictConfig)
RISKS = [name for name, concern in CATALOGUE.concerns.items() if concern.stance is Stance.RISK]
PROTECTIONS = [name for name in CATALOGUE.concerns if name not in RISKS]
UNREAD = Reading(Verdict.CANNOT_TELL, "The privacy policy could not be fetched.")
seeded = settings(derandomize=True, max_examples=100, deadline=None)


def evidence(names):
    return st.builds(Evidence, st.sampled_from(names), st.floats(0.3, 1))


pages = st.lists(evidence(list(CATALOGUE.concerns)), max_size=25)


def read(*found):
    return Reading(Verdict.GOOD_TO_GO, None, tuple(Evidence(f, 0.99) if isinstance(f, str) else f for f in found))


def judged(*readings, threshold=0.5, **overrides):
    return judge(readings, CONFIG, threshold, {name.replace("_", "-"): value for name, value in overrides.items()})


@pytest.mark.parametrize(
    "severe", ["sells-data", "reads-private-messages", "identity-in-ads", "forced-arbitration", "ai-training"]
)
def test_one_confident_severe_concern_warns_whatever_else_is_promised(severe):
    judgement = judged(read(severe, *PROTECTIONS))
    assert (judgement.verdict, judgement.summary) == (Verdict.WARNING, CATALOGUE.concerns[severe].title)


def test_five_serious_concerns_warn_however_little_each_weighs():
    pile = ["no-refunds", "price-rises", "auto-renewal", "class-action-waiver", "termination-without-reason"]
    judgement = judged(read(*pile, *PROTECTIONS))
    assert judgement.verdict is Verdict.WARNING
    assert sum(concern.share for concern in judgement.concerns) == pytest.approx(judgement.risk, abs=1e-3)
    assert judged(read(*pile), no_refunds=Override.IGNORE).verdict is Verdict.GOOD_TO_GO


def test_what_every_contract_says_is_good_to_go():
    judgement = judged(read("no-warranty", "liability-limit", "governing-law", "service-providers", "consent-by-use"))
    assert (judgement.verdict, judgement.summary) == (Verdict.GOOD_TO_GO, "No serious concerns found")


def test_the_summary_names_the_worst_two_and_counts_the_other_painted_ones():
    summary = judged(
        read("no-warranty", "no-refunds", "sells-data", "review-ban", Evidence("forced-arbitration", 0.99))
    ).summary
    assert summary.lower() in (
        "sells your data, forced arbitration and 2 more",
        "forced arbitration, sells your data and 2 more",
    )


@seeded
@given(pages, evidence(RISKS))
def test_another_risk_never_lowers_the_risk(found, added):
    assert judged(read(*found, added)).risk >= judged(read(*found)).risk


@seeded
@given(pages)
def test_repeats_and_order_change_nothing_and_shares_add_up(found):
    once = judged(read(*found))
    assert judged(read(*reversed(found)), read(*found)) == once
    assert sum(concern.share for concern in once.concerns) == pytest.approx(once.risk, abs=0.002)


@seeded
@given(pages, st.floats(0, 1), st.floats(0, 1))
def test_lowering_the_threshold_never_turns_a_warning_green(found, one, other):
    lower, higher = (judged(read(*found), threshold=value).verdict for value in sorted((one, other)))
    assert (lower, higher) != (Verdict.GOOD_TO_GO, Verdict.WARNING)


@seeded
@given(pages, st.floats(0, 1))
def test_an_unread_document_turns_only_an_all_clear_into_cannot_tell(found, threshold):
    alone, beside = (judged(read(*found), *more, threshold=threshold).verdict for more in ((), (UNREAD,)))
    assert beside is (Verdict.WARNING if alone is Verdict.WARNING else Verdict.CANNOT_TELL)


@seeded
@given(pages, st.sampled_from(RISKS))
def test_ignoring_a_risk_never_raises_the_risk_and_insisting_never_lowers_it(found, name):
    ignored, insisted = (judged(read(*found), **{name: choice}).risk for choice in (Override.IGNORE, Override.WARN))
    assert ignored <= judged(read(*found)).risk <= insisted


@seeded
@given(pages)
def test_risks_are_listed_worst_first_and_before_protections(found):
    concerns = judged(read(*found)).concerns
    ranks = [(c.stance is Stance.PROTECTION, list(Severity).index(c.severity), -c.share) for c in concerns]
    assert ranks == sorted(ranks)


def test_an_unread_document_allows_a_warning_but_never_an_all_clear():
    assert judged(read("sells-data"), UNREAD).verdict is Verdict.WARNING
    judgement = judged(read("no-data-sale"), UNREAD)
    assert (judgement.verdict, judgement.risk, judgement.reason) == (Verdict.CANNOT_TELL, None, UNREAD.reason)
    assert judged().verdict is judged(UNREAD, threshold=0).verdict is Verdict.CANNOT_TELL


def test_a_risk_in_one_document_overrules_the_protection_in_another():
    judgement = judged(read("no-data-sale"), read("sells-data"))
    assert [concern.id for concern in judgement.concerns] == ["sells-data"]
    assert judgement.answers[0].answer is Reply.YES


def test_overrides_ignore_a_concern_or_insist_on_it():
    assert judged(read("sells-data"), sells_data=Override.IGNORE).verdict is Verdict.GOOD_TO_GO
    assert judged(read("indemnity"), threshold=1, indemnity=Override.WARN).summary == "You cover their legal costs"
    assert judged(read("no-warranty"), indemnity=Override.WARN).verdict is Verdict.GOOD_TO_GO


def test_the_six_answers_follow_the_findings():
    arbitration = Evidence("forced-arbitration", 0.9, "Arbitrate.", way_out={"quote": "Opt out."})
    answers = judged(read("no-data-sale", "ai-training", "keeps-deleted-content", arbitration)).answers
    assert [answer.answer for answer in answers] == ["no", "yes", "not_found", "not_found", "no", "unless_you_opt_out"]
    assert (answers[-1].wording, answers[-1].quote) == ("No, unless you opt out", "Arbitrate.")


def test_bad_choices_are_named():
    with pytest.raises(InputError, match="between 0 and 1"):
        judged(read(), threshold=float("nan"))
    with pytest.raises(InputError, match="no concern called 'sells-soul'"):
        judged(read("sells-soul"))
