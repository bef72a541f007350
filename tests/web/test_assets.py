import pytest


def test_the_page_may_load_only_from_the_daemon(api):
    reply = api.get("/")
    rules = dict(rule.split(maxsplit=1) for rule in reply.headers["Content-Security-Policy"].split(";"))
    assert reply.headers["Content-Type"] == "text/html; charset=utf-8"
    assert rules["default-src"] == rules["frame-ancestors"] == "'none'"
    assert set(rules.values()) == {"'none'", "'self'", "'script'"}


@pytest.mark.parametrize("path", ["/page/main.js", "/extension/report/view.js"])
def test_scripts_are_served_to_the_page_alone(api, path):
    headers = api.get(path).headers
    assert headers["Content-Type"] == "text/javascript; charset=utf-8"
    assert headers["Cross-Origin-Resource-Policy"] == "same-origin"


@pytest.mark.parametrize(
    "path", ["/page/index.html", "/page/none.js", "/extension/background/main.js", "/extension/report/..%2Foptions.js"]
)
def test_no_other_file_is_served(api, path):
    assert api.get(path).json()["code"] == "not_found"
