"""The bodies that the API accepts, and their decoding."""

import re
from typing import Annotated, TypeVar

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from smallprint.analysis import DEFAULT_THRESHOLD, Evidence, Reading
from smallprint.errors import InputError
from smallprint.reading import Block, Page, read_blocks, read_file, read_html, read_text
from smallprint.report import Override, Verdict

INPUTS = ("text", "html", "file", "blocks", "url")

Threshold = Annotated[float, Meta(ge=0, le=1)]


class GivenReport(Struct, kw_only=True):
    """A report, whole or cut down to what a verdict needs."""

    verdict: Verdict
    reason: str | None = None
    findings: tuple[Evidence, ...] | UnsetType = UNSET

    def __post_init__(self) -> None:
        # Other fields are ignored, so a forgotten or misspelt `findings` would pass for a harmless document.
        if self.findings is UNSET and self.verdict is not Verdict.CANNOT_TELL:
            raise ValueError("Expected `findings`, even if empty, unless the verdict is `cannot_tell`")

    def reading(self) -> Reading:
        return Reading(self.verdict, self.reason, () if self.findings is UNSET else self.findings)


class VerdictRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    reports: Annotated[list[GivenReport], Meta(min_length=1)]
    threshold: Threshold = DEFAULT_THRESHOLD
    overrides: dict[str, Override] = {}


class ExplainRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    quote: str
    label: str
    lead_in: str = ""


class GivenDocument(Struct, kw_only=True, forbid_unknown_fields=True):
    text: str | None = None
    html: str | None = None
    file: bytes | None = None
    name: str | None = None
    blocks: tuple[Block, ...] | None = None
    url: str | None = None
    title: str = ""
    unread: str | None = None
    source: str | None = None

    def __post_init__(self) -> None:
        if len(self._inputs()) != 1:
            raise ValueError("Expected exactly one of `text`, `html`, `file`, `blocks` and `url`")
        if self.file is not None and not self.name:
            raise ValueError("Expected a `name` with `file`, such as terms.pdf")
        if self.unread and self.blocks is None:
            raise ValueError("Expected `unread` only with `blocks`")

    def _inputs(self) -> list[str]:
        return [field for field in INPUTS if getattr(self, field) is not None]

    def source_name(self) -> str:
        return self.source or self.name or self.url or self._inputs()[0]

    def content(self) -> str | bytes:
        """What has to be parsed, which `blocks` do not."""
        return self.text or self.html or self.file or ""

    def read(self) -> Page:
        """The document that came with the request, which a `url` does not."""
        if self.text is not None:
            return read_text(self.text)
        if self.html is not None:
            return read_html(self.html)
        if self.file is not None:
            return read_file(self.file, self.name or "")
        return read_blocks(self.blocks or (), self.title, self.unread)


class ScanRequest(GivenDocument, kw_only=True):
    threshold: Threshold = DEFAULT_THRESHOLD
    overrides: dict[str, Override] = {}
    clauses: bool = False
    as_statement: bool = False


class WikiRateRequest(GivenDocument, kw_only=True):
    company: str
    year: int | float | str


class DiffRequest(Struct, kw_only=True, forbid_unknown_fields=True):
    before: GivenDocument
    after: GivenDocument


Message = TypeVar("Message", bound=Struct)

# An escaped backslash or a whole surrogate pair, which stay; or half a pair, which is captured.
_SURROGATES = re.compile(rb"\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f][\da-f]{2})", re.IGNORECASE)


def decode(body: bytes, kind: type[Message]) -> Message:
    try:
        return msgspec.json.decode(_mend_surrogates(body), type=kind)
    except msgspec.ValidationError as error:
        raise InputError(f"The request is not valid: {error}.") from None
    except msgspec.DecodeError as error:
        raise InputError(f"The request is not valid JSON: {error if body else 'its body is empty'}.") from None
    except UnicodeDecodeError:
        raise InputError("The request is not valid JSON: it is not encoded in UTF-8.") from None
    except RecursionError:
        raise InputError("The request is not valid: its JSON is nested too deeply.") from None


def _mend_surrogates(body: bytes) -> bytes:
    """A page's text can hold half an emoji, which UTF-8 cannot. U+FFFD is one UTF-16 unit too, so offsets hold."""
    if b"\\ud" not in body and b"\\uD" not in body:
        return body
    return _SURROGATES.sub(lambda match: rb"\ufffd" if match[1] else match[0], body)
