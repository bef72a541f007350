"""The one shape of every error reply."""

import logging
import traceback
from typing import Literal

import msgspec
from flask import Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from smallprint.errors import InputError, ModelError
from smallprint.sides import SideError

# Room for a 20 MB page sent as JSON escapes or base64. The readers apply the limits on what it decodes to.
MAX_BODY_BYTES = 64 * 2**20
TOO_LARGE = (
    f"The request is larger than {MAX_BODY_BYTES // 2**20} MB. Smallprint reads pages and files of up to 20 MB; "
    "send only the part that holds the terms."
)

Code = Literal["bad_input", "forbidden", "not_found", "too_large", "busy", "model", "internal"]

_CODES: dict[int, Code] = {
    403: "forbidden",
    404: "not_found",
    413: "too_large",
    431: "too_large",
    500: "internal",
    503: "busy",
}
_log = logging.getLogger("smallprint")


class Refusal(msgspec.Struct, frozen=True, omit_defaults=True):
    error: str
    code: Code
    side: str | None = None


def refusal(status: int, message: str, code: Code | None = None, side: str | None = None) -> bytes:
    return msgspec.json.encode(Refusal(message, code or _CODES.get(status, "bad_input"), side))


def refuse(error: Exception) -> Response:
    code: Code | None = None
    status, headers = 500, []
    match error:
        case InputError():
            status, message = 400, str(error)
        case ModelError():
            code, message = "model", str(error)
        case HTTPException():
            status, message, headers = error.code or status, _describe(error), error.get_headers()
        case _:
            # An exception's message may quote the page, so only its type and the lines of code are logged.
            name = type(error).__name__
            _log.error("%s while answering a request:\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
            message = f"Smallprint hit a fault of its own ({name}). The daemon's output shows where."
    side = error.side if isinstance(error, SideError) else None
    return Response(refusal(status, message, code, side), status, headers, content_type="application/json")


def _describe(error: HTTPException) -> str:
    match error:
        case NotFound():
            routes = ", ".join(rule.rule for rule in current_app.url_map.iter_rules() if rule.rule.startswith("/v1/"))
            return f"There is no such address. The local page is at /, and the API has {routes}."
        case MethodNotAllowed():
            return f"This address takes {', '.join(sorted(error.valid_methods or ()))}, not {request.method}."
        case _:
            return error.description or error.name
