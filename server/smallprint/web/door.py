"""Who may talk to the daemon: local programs, browser extensions and its own page, never another web page."""

import re

from flask import Response, request
from werkzeug.exceptions import Forbidden, UnsupportedMediaType

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:\d{1,5})?", re.IGNORECASE)
# Firefox draws a new id for each profile, so only the scheme can be matched.
_EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[\w-]+")


def check_caller() -> None:
    # A site whose name has been pointed at 127.0.0.1 is same-origin to the browser; only Host gives it away.
    host = request.headers.get("Host", "")
    if not _LOCAL_HOST.fullmatch(host):
        raise Forbidden("The Host header must be 127.0.0.1 or localhost: Smallprint serves this computer only.")

    origin = request.headers.get("Origin")
    if origin is not None and origin != f"http://{host}" and not _EXTENSION_ORIGIN.fullmatch(origin):
        raise Forbidden("The Origin header names a web page. Only browser extensions and local programs may call.")

    # A page cannot send JSON to another origin without a preflight, and no preflight is ever granted.
    if request.method == "POST" and request.routing_exception is None and request.mimetype != "application/json":
        raise UnsupportedMediaType("Send the request as JSON, with the header Content-Type: application/json.")


def seal_reply(response: Response) -> Response:
    """Replies quote the user's pages: no cache may keep them, and no browser may run or frame them."""
    response.headers["Cache-Control"] = "no-store"
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
    return response
