import base64
import json

import pytest

from smallprint.errors import ModelError
from smallprint.version import VERSION
from smallprint.web.app import create_app
from smallprint.web.lanes import Lanes

JSON = {"Content-Type": "application/json"}


def concerns_of(report):
    return {concern["id"] for concern in report["concerns"]}


@pytest.fixture(scope="module")
def text(harsh_terms):
    return harsh_terms.read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def report(api, text):
    return api.post("/v1/scan", json={"text": text}).json()


def test_health_names_the_versions_and_default_threshold(api, report):
    assert api.get("/v1/health").json() == {
        "name": "smallprint",
        "version": VERSION,
        "api": 1,
        "model": report["model"],
        "default_threshold": report["threshold"],
    }


def test_the_front_page_says_that_it_runs(api):
    assert "is running" in api.get("/").text


def test_the_catalogue_lists_every_concern_of_a_report(api, report):
    catalogue = api.get("/v1/concerns").json()
    assert concerns_of(report) <= concerns_of(catalogue)
    assert set(catalogue["concerns"][0]) == {"id", "title", "explanation", "stance", "severity", "topic"}


def test_harsh_terms_get_a_warning_with_exact_quotes(report):
    assert (report["verdict"], report["kind"], report["language"]) == ("warning", "terms", "en")
    assert "forced-arbitration" in concerns_of(report)
    assert all(report["text"][found["start"] : found["end"]] == found["quote"] for found in report["findings"])


def test_html_a_file_and_blocks_are_read_like_text(api, text, report):
    paragraphs = text.strip().split("\n\n")
    bodies = {
        "html": {"html": "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)},
        "TERMS.TXT": {"file": base64.b64encode(text.encode()).decode(), "name": "TERMS.TXT"},
        "a tab": {"blocks": [{"text": paragraph} for paragraph in paragraphs], "source": "a tab"},
    }
    for source, body in bodies.items():
        other = api.post("/v1/scan", json=body).json()
        assert (other["source"], concerns_of(other)) == (source, concerns_of(report))


def test_half_an_emoji_breaks_neither_the_scan_nor_its_places(api, text):
    blocks = [f"\ud83d \U0001f600 \\ud83d \udc00 {paragraph}" for paragraph in text.strip().split("\n\n")]
    body = json.dumps({"blocks": [{"text": block} for block in blocks], "title": "Terms \ud83d"})
    report = api.post("/v1/scan", content=body, headers=JSON).json()
    assert "\U0001f600 \\ud83d" in report["text"]
    found = next(found for found in report["findings"] if found["quote"].startswith("You waive"))
    [place] = found["places"]
    units = blocks[place["block"]].encode("utf-16-le", "surrogatepass")
    assert units[2 * place["start"] : 2 * place["end"]].decode("utf-16-le") == found["quote"]


def test_a_partly_unread_page_is_never_good_to_go(api, fair_terms):
    body = {"blocks": [{"text": line} for line in fair_terms.read_text(encoding="utf-8").split("\n\n")]}
    assert api.post("/v1/scan", json=body).json()["verdict"] == "good_to_go"
    assert api.post("/v1/scan", json=body | {"unread": "A frame was closed."}).json()["verdict"] == "cannot_tell"


def test_clauses_come_only_when_asked_for(api, text, report):
    assert report["clauses"] == []
    assert api.post("/v1/scan", json={"text": text, "clauses": True}).json()["clauses"][0]["topic"]


def test_a_report_judged_again_keeps_its_verdict(api, report):
    judgement = api.post("/v1/verdict", json={"reports": [report]}).json()
    assert judgement == {field: report[field] for field in judgement}


def test_findings_may_all_be_dismissed_and_an_unread_document_needs_none(api):
    dismissed, unread = {"verdict": "warning", "findings": []}, {"verdict": "cannot_tell", "reason": "Not fetched."}
    assert api.post("/v1/verdict", json={"reports": [dismissed]}).json()["verdict"] == "good_to_go"
    assert api.post("/v1/verdict", json={"reports": [dismissed, unread]}).json()["verdict"] == "cannot_tell"


def test_ignoring_every_concern_lifts_the_warning_on_both_routes(api, text, report):
    overrides = {"overrides": dict.fromkeys(concerns_of(report), "ignore")}
    assert api.post("/v1/verdict", json={"reports": [report]} | overrides).json()["verdict"] == "good_to_go"
    assert api.post("/v1/scan", json={"text": text} | overrides).json()["verdict"] == "good_to_go"


def test_a_threshold_of_zero_warns_on_both_routes(api, fair_terms):
    fair = api.post("/v1/scan", json={"text": fair_terms.read_text(encoding="utf-8"), "threshold": 0}).json()
    assert fair["verdict"] == "warning"
    assert api.post("/v1/verdict", json={"reports": [fair]}).json()["verdict"] == "good_to_go"
    assert api.post("/v1/verdict", json={"reports": [fair], "threshold": 0}).json()["verdict"] == "warning"


def test_a_finding_is_explained_by_words_of_its_clause(api, report):
    found = next(found for found in report["findings"] if found["concern"] == "forced-arbitration")
    body = {"quote": found["quote"], "label": found["concern"], "lead_in": found["lead_in"]}
    explanation = api.post("/v1/explain", json=body).json()
    assert (explanation["label"], explanation["title"]) == (found["concern"], found["title"])
    assert explanation["phrases"][0]["phrase"] in found["quote"]


def test_a_report_comes_back_as_a_file_to_download(api, report):
    reply = api.post("/v1/report.html", json=report)
    assert reply.headers["Content-Disposition"].startswith("attachment")
    assert "WARNING: YOUR ATTENTION REQUIRED" in reply.text


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("scan", b"", "empty"),
        ("scan", b"{", "JSON"),
        ("scan", b'{"text": "\xff\xfe"}', "UTF-8"),
        ("scan", b"[]", "object"),
        ("scan", b"{}", "exactly one"),
        ("scan", b'{"text": "a", "html": "b"}', "exactly one"),
        ("scan", b'{"text": 7}', "text"),
        ("scan", b'{"text": "a", "treshold": 0.1}', "treshold"),
        ("scan", b'{"text": "a", "threshold": 1.5}', "threshold"),
        ("scan", b'{"text": "a", "unread": "b"}', "unread"),
        ("scan", b'{"text": "a", "overrides": {"no-such-concern": "warn"}}', "no-such-concern"),
        ("scan", b'{"file": "YQ=="}', "name"),
        ("scan", b'{"file": "!", "name": "a.txt"}', "base64"),
        ("scan", b'{"file": "YQ==", "name": "a.pdf"}', "PDF"),
        ("scan", b'{"file": "%s", "name": "a.txt"}' % base64.b64encode(bytes(range(32)) * 4), "binary"),
        ("scan", b'{"blocks": [{"tag": "p"}]}', "text"),
        pytest.param("scan", b'{"blocks": [{"x": ' + b"[" * 100_000, "nested", id="deep"),
        ("scan", b'{"text": "a", "url": "b"}', "exactly one"),
        ("explain", b'{"quote": "We sell it."}', "label"),
        ("explain", b'{"quote": "We sell it.", "label": "no-such-label"}', "no-such-label"),
        ("report.html", b'{"verdict": "warning"}', "missing"),
        ("verdict", b'{"reports": []}', "reports"),
        ("verdict", b'{"reports": [{"verdict": "fine"}]}', "fine"),
        ("verdict", b'{"reports": [{"verdict": "warning"}]}', "`findings`"),
        ("verdict", b'{"reports": [{"verdict": "good_to_go", "finding": []}]}', "`findings`"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(api, path, body, cause):
    reply = api.post(f"/v1/{path}", content=body, headers=JSON)
    assert (reply.status_code, reply.json()["code"]) == (400, "bad_input")
    assert cause in reply.json()["error"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (lambda: {"text": ""}, ""),
        (lambda: {"blocks": []}, ""),
        (lambda: {"text": "word " * 400_001 + "."}, "2 million"),
        (lambda: {"file": base64.b64encode(b" " * (20 * 2**20 + 1)).decode(), "name": "a.html"}, "20 MB"),
        (lambda: {"html": f"<!--{'x' * 20 * 2**20}-->"}, "20 MB"),
    ],
    ids=["empty", "no blocks", "long text", "big file", "big page"],
)
def test_what_cannot_be_read_is_cannot_tell_with_a_reason(api, body, cause):
    report = api.post("/v1/scan", json=body()).json()
    assert (report["verdict"], report["risk"]) == ("cannot_tell", None)
    assert report["reason"] and cause in report["reason"]


def test_a_wrong_address_or_method_is_answered_in_json(api):
    assert api.post("/v2/scan").json()["code"] == "not_found"
    wrong = api.get("/v1/scan")
    assert (wrong.status_code, wrong.headers["Content-Type"]) == (405, "application/json")
    assert "POST" in wrong.json()["error"] and "POST" in wrong.headers["Allow"]


@pytest.mark.parametrize(("fault", "code"), [(KeyError, "internal"), (ModelError, "model")])
def test_a_fault_is_answered_in_json_and_logs_no_page_text(caplog, fault, code):
    class Faulty:
        def scan(self, page, **_):
            raise fault(page.blocks[0].text)

    body = {"text": "a private page"}
    reply = create_app(Faulty(), Lanes()).test_client().post("/v1/scan", json=body)
    assert (reply.status_code, reply.json["code"]) == (500, code)
    assert body["text"] not in caplog.text
