"""Mixed requests for a daemon under load, and how its answers to them are judged."""

import base64
import random
import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import httpx
import msgspec

from smallprint_export.benchmarks.daemon import Daemon
from smallprint_export.benchmarks.workloads import CLAUSE_LABEL, SMALL, Workload, workloads
from smallprint_export.corpora import rows

RIGHT, WRONG, FAULT, BUSY = "right", "wrong", "500s", "busy"

_SHARES = {
    "text": 18,
    "html": 14,
    "blocks": 18,
    "pdf": 2,
    "verdict": 12,
    "explain": 8,
    "diff": 6,
    "statement": 12,
    "bad": 10,
}
_DOCUMENTS = 6
_SOURCE = "@source@"


@dataclass(frozen=True)
class Answer:
    status: int  # 0 if the connection failed
    content: bytes
    seconds: float


@dataclass(frozen=True)
class Request:
    kind: str
    path: str
    body: bytes
    source: str = _SOURCE  # one of its own passes the cache of reports, and shows up an answer that went astray

    def send(self, client: httpx.Client) -> Answer:
        began = time.perf_counter()
        try:
            reply = client.post(self.path, content=self._named(self.body))
        except httpx.TransportError:
            return Answer(0, b"", time.perf_counter() - began)
        return Answer(reply.status_code, reply.content, time.perf_counter() - began)

    def outcome(self, answer: Answer, alone: Mapping[bytes, Answer]) -> str:
        if answer.status in (500, 503):
            return FAULT if answer.status == 500 else BUSY
        expected = alone[self.body]
        return RIGHT if (answer.status, answer.content) == (expected.status, self._named(expected.content)) else WRONG

    def _named(self, content: bytes) -> bytes:
        return content.replace(_SOURCE.encode(), self.source.encode())


def client_of(daemon: Daemon) -> httpx.Client:
    return httpx.Client(base_url=daemon.url, headers={"Content-Type": "application/json"}, timeout=600, trust_env=False)


def request_of(kind: str, route: str, **fields: object) -> Request:
    return Request(kind, f"/v1/{route}", msgspec.json.encode(fields))


def distinct_requests(data: Path) -> list[Request]:
    folder = data / "pages/terms"
    pdfs = (row for row in rows(folder / "index.jsonl") if (row["split"], row["format"]) == ("train", "pdf"))
    pdf = min(((folder / row["file"]).read_bytes() for row in pdfs), key=len)
    return [
        *(request for workload in workloads(data, "train", SMALL, _DOCUMENTS) for request in _about(workload)),
        request_of("pdf", "scan", file=base64.b64encode(pdf).decode(), name="terms.pdf", source=_SOURCE),
        request_of("bad", "scan", file="AAAA" * 100, name="terms.txt"),
        request_of("bad", "scan", text="Terms", threshold=2),
        request_of("bad", "explain", quote="We sell it.", label="no-such-label"),
        request_of("bad", "diff", before={"text": " "}, after={"text": "Terms"}),
        Request("bad", "/v1/scan", b'{"blocks": [{"text": '),
    ]


def answers_alone(requests: list[Request], daemon: Daemon) -> dict[bytes, Answer]:
    with client_of(daemon) as client:
        alone = {request.body: request.send(client) for request in requests}
    for request in requests:
        if (answer := alone[request.body]).status != (400 if request.kind == "bad" else 200):
            raise RuntimeError(f"A request ({request.kind}) got {answer.status} alone: {answer.content[:200]!r}")
    return alone


def mixed(requests: list[Request], count: int) -> list[Request]:
    """Every kind comes at least once. One request in five may be an exact repeat."""
    draw = random.Random(0)
    kinds = [*_SHARES, *draw.choices(list(_SHARES), list(_SHARES.values()), k=count)][:count]
    chosen = (draw.choice([request for request in requests if request.kind == kind]) for kind in kinds)
    return [replace(request, source=f"tab {n}") if n % 5 else request for n, request in enumerate(chosen)]


def _about(workload: Workload) -> Iterator[Request]:
    blocks = [{"text": line} for line in workload.text.splitlines()]
    finding = {"concern": CLAUSE_LABEL, "confidence": 0.9, "quote": workload.clause}
    yield request_of("text", "scan", text=workload.text, source=_SOURCE)
    yield request_of("html", "scan", html=workload.edited_html, source=_SOURCE, threshold=0.3)
    yield request_of("blocks", "scan", blocks=blocks, title="Privacy Policy", source=_SOURCE)
    yield request_of("verdict", "verdict", reports=[{"verdict": "warning", "findings": [finding]}])
    yield request_of("explain", "explain", quote=workload.clause, label=CLAUSE_LABEL)
    after = {"text": workload.edited_text, "source": _SOURCE}
    yield request_of("diff", "diff", before={"text": workload.text}, after=after)
    yield request_of("statement", "scan", html=workload.statement_html, as_statement=True, source=_SOURCE)
