"""Puts the API, its door and the local page into one Flask application."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from pathlib import Path
from typing import Any, get_type_hints

import msgspec
from flask import Flask, Response, request

from smallprint.analysis import Scanner
from smallprint.reading.addresses import AddressPolicy, is_public
from smallprint.web.api import Api
from smallprint.web.assets import assets
from smallprint.web.door import check_caller, seal_reply
from smallprint.web.lanes import Lanes
from smallprint.web.messages import decode
from smallprint.web.openapi import description
from smallprint.web.refusals import refuse
from smallprint.web.replies import SavedFile


def create_app(scanner: Scanner, lanes: Lanes, admits: AddressPolicy = is_public, models: Path | None = None) -> Flask:
    """`admits` decides where a scan of a `url` may connect. `models` is the folder that `scanner` came from."""
    app = Flask(__name__, static_folder=None)
    app.before_request(check_caller)
    app.after_request(seal_reply)
    app.register_error_handler(Exception, refuse)
    app.register_blueprint(assets)
    routes = Api(scanner, lanes, admits, models).routes() | {"/v1/openapi.json": description}
    for path, answer in routes.items():
        kind = get_type_hints(answer).get("asked")
        app.add_url_rule(path, view_func=_view(answer, kind, lanes), methods=["POST" if kind else "GET"])
    return app


def _view(answer: Callable[..., object], kind: Any, lanes: Lanes) -> Callable[[], Response]:
    def asked() -> object:
        is_heavy = (request.content_length or 0) > lanes.HEAVY_BYTES
        with lanes.heavy.turn() if is_heavy else nullcontext():
            return decode(request.get_data(cache=False), kind)

    @wraps(answer)
    def view() -> Response:
        reply = answer(asked()) if kind else answer()
        if isinstance(reply, SavedFile):
            saving = {"Content-Disposition": f'attachment; filename="{reply.name}"'}
            return Response(reply.markup, mimetype="text/html", headers=saving)
        return Response(msgspec.json.encode(reply), mimetype="application/json")

    return view
