import smallprint
from smallprint.web.recent import RecentReports


def test_a_report_is_remembered_for_its_own_request_only(harsh_terms):
    recent, report = RecentReports(), smallprint.scan(harsh_terms)
    recent.remember(b"one", report)
    assert recent.get(b"one") == report
    assert recent.get(b"another") is None


def test_a_page_that_was_not_read_is_not_remembered():
    recent = RecentReports()
    assert recent.remember(b"one", smallprint.scan(text="")).verdict == "cannot_tell"
    assert recent.get(b"one") is None
