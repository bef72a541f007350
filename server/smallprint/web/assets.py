"""The local page's files, and those that it shares with the extension."""

from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, send_from_directory
from werkzeug.exceptions import NotFound

from smallprint.bundle import bundled

_PAGE = Path(__file__).parent / "page"
# Named here because Windows takes these types from its registry, where .js is often text/plain.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)

assets = Blueprint("assets", __name__)


@assets.get("/")
def front_page() -> Response:
    """The local page."""
    response = send_from_directory(_PAGE, "index.html", mimetype="text/html")
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["Cross-Origin-Opener-Policy"] = "same-origin"
    return response


@assets.get("/page/<name>")
def page_file(name: str) -> Response:
    """A script or stylesheet of the local page."""
    return _send(_PAGE, name)


@assets.get("/extension/<any(report, content, shared, icons):folder>/<name>")
def extension_file(folder: str, name: str) -> Response:
    """A file that the local page shares with the extension."""
    return _send(bundled("extension") / folder, name)


def _send(folder: Path, name: str) -> Response:
    media_type = _TYPES.get(PurePosixPath(name).suffix)
    if not media_type:
        raise NotFound
    response = send_from_directory(folder, name, mimetype=media_type)
    # Otherwise any site could load the icon, and learn that Smallprint is running.
    response.headers["Cross-Origin-Resource-Policy"] = "same-origin"
    return response
