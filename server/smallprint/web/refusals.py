"""The one shape of every error reply."""

import msgspec

# Room for a 20 MB page sent as JSON escapes or base64. The readers apply the limits on what it decodes to.
MAX_BODY_BYTES = 64 * 2**20
TOO_LARGE = (
    f"The request is larger than {MAX_BODY_BYTES // 2**20} MB. Smallprint reads pages and files of up to 20 MB; "
    "send only the part that holds the terms."
)

_CODES = {403: "forbidden", 404: "not_found", 413: "too_large", 431: "too_large", 500: "internal", 503: "busy"}


def refusal(status: int, message: str, code: str | None = None, **details: str) -> bytes:
    return msgspec.json.encode({"error": message, "code": code or _CODES.get(status, "bad_input"), **details})
