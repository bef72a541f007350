"""The routes of the HTTP API."""

import hashlib
import logging
import traceback
from pathlib import Path

import msgspec
from flask import Flask, Response, current_app, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from smallprint.analysis import DEFAULT_THRESHOLD, Scanner
from smallprint.analysis.catalogue import CATALOGUE
from smallprint.analysis.changes import Comparer
from smallprint.analysis.explanation import explain
from smallprint.comparison import Comparison
from smallprint.errors import InputError, ModelError
from smallprint.reading import Page
from smallprint.reading.addresses import AddressPolicy, is_public
from smallprint.reading.urls import download
from smallprint.report import Report
from smallprint.sharing.html_changes import changes_html
from smallprint.sharing.html_report import report_html
from smallprint.sharing.wikirate import check_address, import_row, subject_of
from smallprint.sides import SIDES, SideError, blaming
from smallprint.version import VERSION
from smallprint.web import API_VERSION
from smallprint.web.assets import assets
from smallprint.web.door import check_caller, seal_reply
from smallprint.web.lanes import Lanes
from smallprint.web.messages import DiffRequest, ExplainRequest, ScanRequest, VerdictRequest, WikiRateRequest, decode
from smallprint.web.recent import RecentReports
from smallprint.web.refusals import refusal

_PUBLIC_FIELDS = ("id", "title", "explanation", "stance", "severity", "topic")
_log = logging.getLogger("smallprint")


def create_app(scanner: Scanner, lanes: Lanes, admits: AddressPolicy = is_public, models: Path | None = None) -> Flask:
    """`admits` decides where a scan of a `url` may connect. `models` is the folder that `scanner` came from."""
    app = Flask(__name__, static_folder=None)
    recent = RecentReports()
    comparer = Comparer(scanner, models)
    app.before_request(check_caller)
    app.after_request(seal_reply)
    app.register_error_handler(Exception, _refuse)
    app.register_blueprint(assets)

    @app.get("/v1/health")
    def health() -> Response:
        versions = {"version": VERSION, "api": API_VERSION, "model": scanner.model}
        return _reply({"name": "smallprint", **versions, "default_threshold": DEFAULT_THRESHOLD})

    @app.get("/v1/concerns")
    def concerns() -> Response:
        known = CATALOGUE.concerns.values()
        return _reply({"concerns": [{field: getattr(concern, field) for field in _PUBLIC_FIELDS} for concern in known]})

    def report_on(page: Page, asked: ScanRequest) -> Report:
        with lanes.for_scanning(_characters(page)).turn():
            return scanner.scan(
                page,
                source=asked.source_name(),
                threshold=asked.threshold,
                overrides=asked.overrides,
                clauses=asked.clauses,
                as_statement=asked.as_statement,
            )

    def fetch(url: str) -> Page:
        with lanes.fetching.turn():
            fetched = download(url, admits)
        with lanes.for_reading(len(fetched.data)).turn():
            return fetched.read()

    @app.post("/v1/scan")
    def scan() -> Response:
        with lanes.for_reading(request.content_length or 0).turn():
            body = request.get_data(cache=False)
            digest = hashlib.sha256(body).digest()
            if known := recent.get(digest):
                return _reply(known)
            asked = decode(body, ScanRequest)
            del body
            page = asked.read() if asked.url is None else None
        if page is None:
            # Not remembered: the same address may hold other terms next time.
            return _reply(report_on(fetch(asked.url or ""), asked))
        return _reply(recent.remember(digest, report_on(page, asked)))

    @app.post("/v1/wikirate")
    def wikirate() -> Response:
        with lanes.for_reading(request.content_length or 0).turn():
            asked = decode(request.get_data(cache=False), WikiRateRequest)
            address = asked.url or asked.name or ""
            subject = subject_of(asked.company, str(asked.year), source=asked.source or "", address=address)
            page = asked.read() if asked.url is None else None
        if page is None:
            check_address(address)
            page = fetch(address)
        with lanes.for_scanning(_characters(page)).turn():
            return _reply(import_row(subject, scanner.scan(page, source=subject.source, as_statement=True)))

    @app.post("/v1/diff")
    def diff() -> Response:
        with lanes.for_reading(request.content_length or 0).turn():
            asked = decode(request.get_data(cache=False), DiffRequest)
        pages = []
        for side, given in zip(SIDES, (asked.before, asked.after), strict=True):
            with blaming(side):
                if given.url is not None:
                    pages.append(fetch(given.url))
                    continue
                with lanes.for_reading(request.content_length or 0).turn():
                    pages.append(given.read())
        before, after = pages
        sources = (asked.before.source_name(), asked.after.source_name())
        del asked, given
        with lanes.for_scanning(_characters(before) + _characters(after)).turn():
            return _reply(comparer.compare(before, after, sources=sources))

    @app.post("/v1/verdict")
    def verdict() -> Response:
        asked = decode(request.get_data(cache=False), VerdictRequest)
        return _reply(scanner.judge(asked.reports, threshold=asked.threshold, overrides=asked.overrides))

    @app.post("/v1/explain")
    def explanation() -> Response:
        asked = decode(request.get_data(cache=False), ExplainRequest)
        with lanes.for_scanning(len(asked.lead_in) + len(asked.quote)).turn():
            return _reply(explain(scanner, asked.quote, asked.label, asked.lead_in))

    @app.post("/v1/report.html")
    def saved_report() -> Response:
        with lanes.for_reading(request.content_length or 0).turn():
            markup = report_html([decode(request.get_data(cache=False), Report)])
        return _attachment(markup, "smallprint-report.html")

    @app.post("/v1/diff.html")
    def saved_changes() -> Response:
        with lanes.for_reading(request.content_length or 0).turn():
            markup = changes_html(decode(request.get_data(cache=False), Comparison))
        return _attachment(markup, "smallprint-changes.html")

    return app


def _characters(page: Page) -> int:
    return sum(len(block.text) for block in page.blocks)


def _reply(content: object) -> Response:
    return Response(msgspec.json.encode(content), mimetype="application/json")


def _attachment(markup: str, name: str) -> Response:
    return Response(markup, mimetype="text/html", headers={"Content-Disposition": f'attachment; filename="{name}"'})


def _refuse(error: Exception) -> Response:
    status, code, headers = 500, None, []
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
    details = {"side": error.side} if isinstance(error, SideError) else {}
    return Response(refusal(status, message, code, **details), status, headers, content_type="application/json")


def _describe(error: HTTPException) -> str:
    match error:
        case NotFound():
            routes = ", ".join(rule.rule for rule in current_app.url_map.iter_rules() if rule.rule.startswith("/v1/"))
            return f"There is no such address. The local page is at /, and the API has {routes}."
        case MethodNotAllowed():
            return f"This address takes {', '.join(sorted(error.valid_methods or ()))}, not {request.method}."
        case _:
            return error.description or error.name
