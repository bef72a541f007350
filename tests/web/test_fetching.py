"""A scan of a `url`. Every request here goes to a server of the test's own, on loopback."""

import gzip
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import urlsplit

import httpx
import pytest

from smallprint.errors import InputError
from smallprint.reading import MAX_BYTES
from smallprint.reading.urls import download
from smallprint.web.app import create_app
from smallprint.web.lanes import Lane, Lanes
from smallprint_export.benchmarks.site import serve


def only(port):
    return lambda *destination: (str(destination[0]), destination[1]) == ("127.0.0.1", port)


def port_of(site):
    return urlsplit(site.origin).port


@pytest.fixture
def site():
    with serve() as admitted:
        yield admitted


@pytest.fixture
def private():
    with serve() as refused:
        yield refused


@pytest.fixture
def scan(scanner, site):
    lanes = Lanes(short=Lane(places=1, running=1), fetching=Lane(places=1, running=1))
    app = create_app(scanner, lanes, only(port_of(site)))
    return lambda **body: app.test_client().post("/v1/scan", json=body).json


def test_an_address_is_followed_and_scanned_afresh_each_time(scan, site, harsh_terms, fair_terms):
    url = site.put("/", status=302, headers={"Location": "/terms"})
    for sample, verdict in [(harsh_terms, "warning"), (fair_terms, "good_to_go")]:
        site.put("/terms", sample.read_bytes(), headers={"Content-Type": "text/plain"})
        report = scan(url=url)
        assert (report["source"], report["verdict"]) == (url, verdict)


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "[::ffff:127.0.0.1]", "2130706433", "127.1"])
def test_the_daemon_does_not_fetch_from_this_computer(api, private, host):
    reply = api.post("/v1/scan", json={"url": f"http://{host}:{port_of(private)}/"})
    assert (reply.status_code, private.visits) == (400, [])
    assert "this computer or a private network" in reply.json()["error"]


def test_a_redirect_to_a_refused_address_is_not_followed(scan, site, private):
    site.put("/next", status=307, headers={"Location": private.put("/secret")})
    assert "private network" in scan(url=site.put("/", status=302, headers={"Location": "/next"}))["error"]
    assert (len(site.visits), private.visits) == (2, [])


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("file:///terms.txt", "http://"),
        ("ftp://127.0.0.1:{port}/", "http://"),
        ("http://127.0.0.1:{wrapped}/", "http://"),
        ("http://me:secret@127.0.0.1:{port}/", "password"),
    ],
)
def test_an_unfit_address_is_refused_also_after_a_redirect(scan, site, url, cause):
    url = url.format(port=port_of(site), wrapped=port_of(site) + 2**16)
    assert cause in scan(url=url)["error"]
    assert cause in scan(url=site.put("/moved", status=302, headers={"Location": url}))["error"]
    assert site.visited("/") == []


@pytest.mark.parametrize("url", ["", "terms", "http://", "http://[", "http://a\nb/"])
def test_a_malformed_address_is_bad_input(scan, url):
    assert scan(url=url)["code"] == "bad_input"


def test_a_name_is_looked_up_once_and_the_admitted_address_is_the_one_called(monkeypatch):
    answers = iter([["10.0.0.1", "127.0.0.1"], ["10.0.0.1"]])
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: [(0, 0, 0, "", (ip, 443)) for ip in next(answers)])
    sent = []

    def answer(_, request):
        sent.append((str(request.url), request.headers["Host"], request.extensions["sni_hostname"]))
        return httpx.Response(200, stream=httpx.ByteStream(b"Terms"))

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", answer)
    assert download("https://shop.test/terms", only(443)).data == b"Terms"
    with pytest.raises(InputError, match="private network"):
        download("https://shop.test/terms", only(443))
    assert sent == [("https://127.0.0.1/terms", "shop.test", "shop.test")]


def test_a_proxy_in_the_environment_is_not_used(scan, site, private, monkeypatch):
    for name, value in {"http_proxy": private.origin, "all_proxy": private.origin, "no_proxy": ""}.items():
        monkeypatch.setenv(name, value)
    assert scan(url=site.put("/", "Hello"))["text"] == "Hello"
    assert private.visits == []


def test_a_page_that_swells_past_the_limit_is_cannot_tell(scan, site):
    report = scan(url=site.put("/", gzip.compress(b" " * (MAX_BYTES + 1), 1), headers={"Content-Encoding": "gzip"}))
    assert report["verdict"] == "cannot_tell"
    assert "20 MB" in report["reason"]


def test_a_slow_site_holds_up_only_other_fetches(scan, site):
    release = threading.Event()
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(scan, url=site.put("/", "Late", held_until=release))
        while not site.visits and not slow.done():
            release.wait(0.01)
        meanwhile = scan(text="Early"), scan(url=site.origin)
        release.set()
    assert (meanwhile[0]["text"], meanwhile[1]["code"], slow.result()["text"]) == ("Early", "busy", "Late")


@pytest.mark.parametrize("opening", [b"HTTP/1.1 200 OK\r\nEndless: ", b"HTTP/1.1 200 OK\r\n\r\n"], ids=["head", "body"])
def test_a_site_that_trickles_is_hung_up_on_when_the_time_is_up(opening):
    def trickle():
        with listener.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(opening)
            for _ in range(3000):
                connection.sendall(b"a")
                threading.Event().wait(0.01)
            return "never hung up on"

    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as pool:
        listener.settimeout(10)
        port, trickling = listener.getsockname()[1], pool.submit(trickle)
        with pytest.raises(InputError, match="more than 1 seconds"):
            download(f"http://127.0.0.1:{port}/", only(port), seconds=1)
        assert trickling.result() is None
