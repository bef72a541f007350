import base64

import msgspec
import pytest

from smallprint.analysis.changes import Comparer
from smallprint.errors import ModelError
from smallprint.web.app import create_app
from smallprint.web.lanes import Lane, Lanes


@pytest.fixture
def fair(fair_terms):
    return {"text": fair_terms.read_text(encoding="utf-8"), "source": "March"}


def test_each_side_is_given_in_any_way_that_a_scan_takes(api, fair, worse_terms):
    after = {"file": base64.b64encode(worse_terms.read_bytes()).decode(), "name": "new.txt"}
    found = api.post("/v1/diff", json={"before": fair, "after": after}).json()
    assert (found["material"], found["before"]["source"], found["after"]["source"]) == (True, "March", "new.txt")
    added = found["changes"][0]["after"]
    assert "binding arbitration" in added["quote"] == found["after"]["text"][added["start"] : added["end"]]


@pytest.mark.parametrize("side", ["before", "after"])
@pytest.mark.parametrize(
    "bad",
    [{"text": " "}, {"url": "terms.html"}, {"blocks": [{"text": "We may end this."}], "unread": "A frame was shut."}],
)
def test_an_error_says_which_side_is_at_fault(api, fair, side, bad):
    reply = api.post("/v1/diff", json={"before": fair, "after": fair, side: bad})
    assert (reply.status_code, reply.json()["code"], reply.json()["side"]) == (400, "bad_input", side)
    assert f"“{side}”" in reply.json()["error"]


def test_a_missing_or_malformed_side_is_named(api, fair):
    assert "`after`" in api.post("/v1/diff", json={"before": fair}).json()["error"]
    assert "$.before" in api.post("/v1/diff", json={"before": {}, "after": fair}).json()["error"]


def test_an_address_on_this_computer_is_not_fetched(api, fair, other_program):
    port, folder = other_program
    (folder / "terms.txt").write_text(fair["text"], encoding="utf-8")
    reply = api.post("/v1/diff", json={"before": fair, "after": {"url": f"http://127.0.0.1:{port}/terms.txt"}})
    assert (reply.status_code, reply.json()["side"]) == (400, "after")


def test_two_documents_that_are_long_together_wait_in_the_long_lane(scanner, fair):
    client = create_app(scanner, Lanes(long=Lane(places=0, running=1))).test_client()
    half = {"text": "a " * (Lanes.LONG_CHARACTERS // 3)}
    assert client.post("/v1/diff", json={"before": half, "after": half}).json["code"] == "busy"
    assert client.post("/v1/diff", json={"before": fair, "after": fair}).json["material"] is False


def test_advice_on_a_missing_model_reaches_the_caller(scanner, fair, monkeypatch):
    def refuse(*_pages, **_names):
        raise ModelError("Fetch the model first.")

    monkeypatch.setattr(Comparer, "compare", refuse)
    reply = create_app(scanner, Lanes()).test_client().post("/v1/diff", json={"before": fair, "after": fair})
    assert reply.json == {"error": "Fetch the model first.", "code": "model"}


def test_a_saved_comparison_escapes_its_text_and_drops_folders_and_queries(api, comparison):
    saved = api.post("/v1/diff.html", json=msgspec.to_builtins(comparison)).text
    assert "&lt;script&gt;" in saved and "old.txt" in saved and "shop.test/terms" in saved
    assert [secret for secret in ("<script", "\x1b", "/home/me", "key=secret") if secret in saved] == []
