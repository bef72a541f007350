"""The OpenAPI description, drawn from the routes that are served and the types that they decode and return."""

import re
from collections.abc import Callable
from typing import Any, get_type_hints

import msgspec
from flask import Response, current_app
from werkzeug.routing import Rule

from smallprint.version import VERSION
from smallprint.web.messages import INPUTS
from smallprint.web.refusals import Refusal
from smallprint.web.replies import SavedFile

Json = dict[str, Any]

_PARAMETER = re.compile(r"<(?:any\((?P<choices>[^)]*)\):)?(?P<name>\w+)>")
_FILES = {SavedFile: "text/html", Response: "*/*"}


def description() -> Json:
    """This description of the API."""
    views = current_app.view_functions
    hints = {name: get_type_hints(view) for name, view in views.items()}
    kinds = {Refusal, *(hint.get(part) for hint in hints.values() for part in ("asked", "return"))} - {None, *_FILES}
    ordered = sorted(kinds, key=repr)
    references, schemas = msgspec.json.schema_components(ordered, ref_template="#/components/schemas/{name}")
    content = {kind: {"application/json": {"schema": ref}} for kind, ref in zip(ordered, references, strict=True)}
    content |= {kind: {media: {"schema": {"type": "string"}}} for kind, media in _FILES.items()}
    for schema in schemas.values():
        if schema.get("properties", {}).keys() >= set(INPUTS):
            schema["oneOf"] = [{"required": [name], "properties": {name: {"not": {"type": "null"}}}} for name in INPUTS]
    return {
        "openapi": "3.1.0",
        "info": {"title": "Smallprint", "version": VERSION},
        "paths": {
            _PARAMETER.sub(r"{\g<name>}", rule.rule): _path(rule, views[rule.endpoint], content)
            for rule in current_app.url_map.iter_rules()
        },
        "components": {"schemas": schemas},
    }


def _path(rule: Rule, view: Callable[..., object], content: dict[Any, Json]) -> Json:
    hints = get_type_hints(view)
    operation: Json = {
        "operationId": view.__name__,
        "summary": view.__doc__,
        "parameters": [_parameter(**match.groupdict()) for match in _PARAMETER.finditer(rule.rule)],
        "responses": {
            "200": {"description": view.__doc__, "content": content[hints["return"]]},
            "default": {"description": "A refusal that names its cause.", "content": content[Refusal]},
        },
    }
    if "asked" not in hints:
        return {"get": operation}
    return {"post": operation | {"requestBody": {"required": True, "content": content[hints["asked"]]}}}


def _parameter(name: str, choices: str | None) -> Json:
    schema = {"enum": choices.split(", ")} if choices else {"type": "string"}
    return {"name": name, "in": "path", "required": True, "schema": schema}
