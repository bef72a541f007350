import msgspec
import pytest


@pytest.fixture(scope="module")
def report(api, harsh_terms):
    text = f"{harsh_terms.read_text(encoding='utf-8')}\n\nWe collect your email address and your GPS location."
    return api.post("/v1/scan", json={"text": text}).json()


@pytest.mark.parametrize("field", ["concerns", "answers", "privacy_label"])
def test_a_report_whose_rows_would_multiply_its_findings_is_refused(api, report, field):
    reply = api.post("/v1/report.html", json=report | {field: report[field] * 2})
    assert (reply.status_code, field in reply.json()["error"]) == (400, True)


def test_a_long_title_that_every_finding_would_repeat_is_refused(api, report):
    reply = api.post("/v1/report.html", json=report | {"concerns": [report["concerns"][0] | {"title": "a" * 1_000}]})
    assert "title" in reply.json()["error"]


def test_a_phrase_that_would_repeat_its_quote_is_refused(api, comparison):
    forged = msgspec.to_builtins(comparison)
    forged["changes"][-1]["phrases"][0]["before"]["start"] = -1
    assert "outside its quote" in api.post("/v1/diff.html", json=forged).json()["error"]
