from base64 import b64encode
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import httpx
import pytest

from smallprint.analysis import Scanner
from smallprint.reading import read_text
from smallprint.web.app import create_app
from smallprint.web.lanes import Lane, Lanes

LONG_PAGE = {"text": "word " * Lanes.LONG_CHARACTERS, "source": "long"}
HEAVY_PAGE = {"html": f"<!--{'x' * Lanes.HEAVY_BYTES}--><p>Short</p>"}


class HeldScanner:
    """Holds the long page until it is released."""

    model = "held"

    def __init__(self):
        self.holding, self.release = Event(), Event()

    def scan(self, page, *, source, **_):
        if source == "long":
            self.holding.set()
            assert self.release.wait(60)
        return Scanner().scan(read_text(""), source=source)


@pytest.fixture
def client_behind_a_long_page():
    scanner = HeldScanner()
    app = create_app(scanner, Lanes(long=Lane(places=1, running=1)))
    with ThreadPoolExecutor() as pool:
        held = pool.submit(app.test_client().post, "/v1/scan", json=LONG_PAGE)
        assert scanner.holding.wait(60)
        yield app.test_client()
        scanner.release.set()
        assert held.result().status_code == 200
    assert app.test_client().post("/v1/scan", json=LONG_PAGE).status_code == 200


def test_a_short_page_and_the_health_check_pass_a_long_page(client_behind_a_long_page):
    assert client_behind_a_long_page.post("/v1/scan", json={"text": "Short"}).json["source"] == "text"
    assert client_behind_a_long_page.get("/v1/health").status_code == 200


def test_a_full_queue_answers_busy_without_waiting(client_behind_a_long_page):
    reply = client_behind_a_long_page.post("/v1/scan", json=LONG_PAGE)
    assert (reply.status_code, reply.json["code"], reply.headers["Retry-After"]) == (503, "busy", "1")


@pytest.mark.parametrize(
    ("full", "route", "slow"),
    [
        ("heavy", "scan", HEAVY_PAGE),
        ("heavy", "verdict", {"reports": [{"verdict": "cannot_tell", "reason": HEAVY_PAGE["html"]}]}),
        ("uncertain", "scan", {"file": b64encode(b"%PDF-1.7").decode(), "name": "terms"}),
        ("uncertain", "diff", {"before": {"text": "One"}, "after": {"text": "Two"}}),
    ],
    ids=["heavy page", "heavy verdict", "PDF", "comparison"],
)
def test_work_that_may_be_slow_queues_apart_from_short_pages(scanner, full, route, slow):
    client = create_app(scanner, Lanes(**{full: Lane(places=0, running=1)})).test_client()
    assert client.post(f"/v1/{route}", json=slow).json["code"] == "busy"
    assert client.post("/v1/scan", json={"text": "Short"}).status_code == 200


def test_a_heavy_page_with_short_terms_a_comparison_and_an_explanation_pass_a_long_page(scanner):
    client = create_app(scanner, Lanes(long=Lane(places=0, running=1))).test_client()
    requests = {
        "scan": HEAVY_PAGE,
        "diff": {"before": {"text": "We may end this."}, "after": {"text": "We may end this."}},
        "explain": {"quote": "We sell your data.", "label": "sells-data"},
    }
    assert [client.post(f"/v1/{route}", json=body).status_code for route, body in requests.items()] == [200] * 3


def test_a_failed_request_gives_back_its_place():
    lane = Lane(places=1, running=1)
    for _ in range(2):
        with pytest.raises(ZeroDivisionError), lane.turn():
            raise ZeroDivisionError


def test_thirty_tabs_at_once_each_get_their_own_report(daemon, harsh_terms):
    text = harsh_terms.read_text(encoding="utf-8")
    with httpx.Client(base_url=daemon.url, timeout=120, trust_env=False) as client, ThreadPoolExecutor(30) as pool:
        names = [f"Company{tab}" for tab in range(30)]
        bodies = [{"text": text.replace("Quillfeather", name), "source": name} for name in names]
        reports = list(pool.map(lambda body: client.post("/v1/scan", json=body).json(), bodies))
    assert [report["source"] for report in reports] == names
    assert all(f"{report['source']} Ltd" in report["text"] and report["verdict"] == "warning" for report in reports)
