import pytest


@pytest.mark.parametrize(
    "origin",
    ["https://example.com", "null", "", "http://127.0.0.1:1", "http://localhost", "https://chrome-extension.test"],
)
@pytest.mark.parametrize("method", ["GET", "POST", "OPTIONS"])
def test_a_web_page_is_refused_and_granted_no_cors(api, method, origin):
    reply = api.request(method, "/v1/scan", json={"text": "Hello"}, headers={"Origin": origin})
    assert (reply.status_code, reply.json()["code"]) == (403, "forbidden")
    assert "Origin" in reply.json()["error"]
    assert not [header for header in reply.headers if header.startswith("access-control")]


@pytest.mark.parametrize("origin", ["chrome-extension://abcdefgh", "moz-extension://1b2c-3d4e", "{own}"])
def test_extensions_and_the_daemons_own_origin_are_let_in(api, daemon, origin):
    reply = api.post("/v1/scan", json={"text": "Hello"}, headers={"Origin": origin.format(own=daemon.url)})
    assert reply.status_code == 200
    assert "access-control-allow-origin" not in reply.headers


@pytest.mark.parametrize("host", ["example.com", "127.0.0.1.example.com", "localhost.example.com:7627"])
def test_a_foreign_host_header_is_refused(api, host):
    reply = api.get("/v1/health", headers={"Host": host, "Origin": f"http://{host}"})
    assert reply.status_code == 403
    assert "Host" in reply.json()["error"]


def test_a_malformed_host_header_is_refused(api):
    reply = api.get("/v1/health", headers={"Host": "a@localhost"})
    assert reply.status_code == 400
    assert "Host" in reply.json()["error"]


def test_localhost_is_a_local_host(api, daemon):
    assert api.get("/v1/health", headers={"Host": f"localhost:{daemon.port}"}).status_code == 200


@pytest.mark.parametrize("kind", ["text/plain", "application/x-www-form-urlencoded", "text/plain; application/json"])
def test_a_post_must_be_labelled_json(api, kind):
    reply = api.post("/v1/scan", content='{"text": "Hello"}', headers={"Content-Type": kind})
    assert reply.status_code == 415
    assert "application/json" in reply.json()["error"]


def test_no_cache_may_keep_a_report(api):
    assert api.post("/v1/scan", json={"text": "Hello"}).headers["Cache-Control"] == "no-store"
