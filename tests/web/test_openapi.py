"""The description, and a seeded fuzz run against it. Nothing is fetched: the download is replaced by a refusal."""

import base64
import json
import random
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from smallprint.errors import InputError
from smallprint.web.app import create_app
from smallprint.web.lanes import Lanes

DRAWN, MANGLED = 25, 40  # requests to each route
POSTS = ["scan", "wikirate", "verdict", "explain", "report.html", "diff", "diff.html"]
LABELS = ("sells-data", "Contact_E_Mail_Address_3rdParty")
STATEMENT = (Path(__file__).parents[1] / "browser/pages/statement.html").read_text(encoding="utf-8")
STRINGS = [
    "",
    " ",
    "|",
    "\ud800",
    "a\udc00b",
    "\x00",
    "\n",
    "İß\u0301",
    "pre",
    "td",
    "h1",
    "a" * 6_000,
    '"><script>',
    *LABELS,
]
INTEGERS = [0, 1, 2, 7, -1, 2**62, -(2**63), 10**30]
FRACTIONS = [0, 1e-320, 0.5, 1, -1, 1e308]
ODDITIES = [
    *("null", "true", "[]", "{}", '[""]', "[" * 5_000 + "]" * 5_000, '{"a":' * 300 + "1" + "}" * 300),
    *("NaN", "-Infinity", "1e999", "9" * 5_000),
    *map(json.dumps, STRINGS + INTEGERS + FRACTIONS),
]


def refuse_address(url, admits):
    raise InputError("Nothing is fetched here.")


@pytest.fixture(scope="module")
def client(scanner):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("smallprint.web.api.download", refuse_address)
        yield create_app(scanner, Lanes()).test_client()


@pytest.fixture(scope="module")
def described(client):
    return client.get("/v1/openapi.json").json


@pytest.fixture(scope="module")
def examples(client, comparison):
    """Good requests that between them fill every field."""
    text = (
        "Terms of Service\n\nWe may sell your personal data to advertisers. You can opt out of this sale in your "
        "settings. We collect your GPS location. Any dispute between us must be resolved by binding arbitration. "
        "You agree to these terms when you use the service, and we may terminate your account at any time."
    )
    block = {"tag": "li", "list_depth": 1, "shared": 0, "opens": ["div||a"], "linked": 0, "column": 0}
    blocks = {"blocks": [block | {"text": line} for line in text.split("\n\n")], "title": "Terms", "source": "a"}
    file = {"file": base64.b64encode(text.encode()).decode(), "name": "a.txt"}
    choices = {"threshold": 0.5, "overrides": {"sells-data": "warn"}}
    scans = [blocks | choices | {"clauses": True}, {"html": STATEMENT, "as_statement": True}, file]
    reports = [client.post("/v1/scan", json=scan).json for scan in scans[:2]]
    assert reports[0]["findings"] and reports[0]["practices"] and reports[1]["due_diligence"]
    findings = reports[0]["findings"]
    return {
        "scan": scans,
        "wikirate": [{"html": STATEMENT, "company": "Larkspur", "year": 2025, "source": "a", "name": "a"}],
        "verdict": [{"reports": [{"verdict": "warning", "reason": None, "findings": findings}], **choices}],
        "explain": [{"quote": "sell your email.", "label": label, "lead_in": "We:"} for label in LABELS],
        "report.html": reports,
        "diff": [{"before": blocks, "after": {"text": text.replace("may", "will"), "source": "b"}}],
        "diff.html": [msgspec.to_builtins(comparison)],
    }


def schema_of(part, described):
    return part["content"]["application/json"]["schema"] | {"components": described["components"]}


def checked_status(reply, operation, described):
    assert reply.status_code in (200, 400), reply.text
    response = operation["responses"]["200" if reply.status_code == 200 else "default"]
    assert reply.mimetype in response["content"]
    if reply.is_json:
        Draft202012Validator(schema_of(response, described)).validate(reply.json)
    else:
        assert "<script" not in reply.text
    return reply.status_code


def post(client, described, route, body):
    reply = client.post(f"/v1/{route}", data=body, content_type="application/json")
    return checked_status(reply, described["paths"][f"/v1/{route}"]["post"], described)


def drawn(schema, described, draw):
    """A value of the schema's shape, made of awkward parts. hypothesis-jsonschema takes seconds to draw ten."""
    if "$ref" in schema:
        schema = described["components"]["schemas"][schema["$ref"].rpartition("/")[2]]
    match schema:
        case {"anyOf": choices}:
            return drawn(draw.choice(choices), described, draw)
        case {"enum": choices}:
            return draw.choice(choices)
        case {"properties": fields}:
            inputs = [choice["required"][0] for choice in schema.get("oneOf", ())]
            names = [
                name for name in fields if name in schema["required"] or (name not in inputs and draw.random() < 0.5)
            ]
            return {name: drawn(fields[name], described, draw) for name in names + draw.sample(inputs, bool(inputs))}
        case {"type": "object"}:
            return {LABELS[0]: drawn(schema["additionalProperties"], described, draw)}
        case {"type": "array"}:
            return [drawn(schema["items"], described, draw) for _ in range(draw.randint(schema.get("minItems", 0), 2))]
        case {"contentEncoding": "base64"}:
            return base64.b64encode(draw.randbytes(draw.randrange(40))).decode()
        case {"minimum": least, "maximum": most}:
            return draw.choice([least, most, draw.uniform(least, most)])
    plain = {"string": STRINGS, "integer": INTEGERS, "number": FRACTIONS, "boolean": [True, False], "null": [None]}
    return draw.choice(plain[schema.get("type", "string")])


def mangled(value, draw):
    """As JSON, with one part replaced. Each field is as likely as the next, however much it holds."""
    if not value or not isinstance(value, dict | list) or draw.random() < 0.05:
        fitting = [odd for odd in ODDITIES if odd.startswith('"') == isinstance(value, str)]
        return draw.choice(fitting if draw.random() < 0.8 else ODDITIES)
    copy, key = value.copy(), draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = "@hole@"
    return json.dumps(copy).replace('"@hole@"', mangled(value[key], draw))


def test_every_route_is_described_with_its_method(client, described):
    served = [
        (rule.endpoint.rpartition(".")[2], method.lower())
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    ]
    operations = [(method, each) for path in described["paths"].values() for method, each in path.items()]
    assert sorted((each["operationId"], method) for method, each in operations) == sorted(served)
    assert all(each["summary"] for _, each in operations)
    assert {path for path, methods in described["paths"].items() if "post" in methods} == {f"/v1/{p}" for p in POSTS}
    assert "/extension/{folder}/{name}" in described["paths"]


def test_the_manual_lists_every_route_of_the_api(described):
    manual = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")
    routes = [f"`{method.upper()} {path}`" for path, methods in described["paths"].items() for method in methods]
    assert [route for route in routes if "/v1/" in route and route not in manual] == []


@pytest.mark.parametrize("path", ["/v1/health", "/v1/concerns", "/v1/openapi.json"])
def test_a_get_answers_as_described(client, described, path):
    assert checked_status(client.get(path), described["paths"][path]["get"], described) == 200


@pytest.mark.parametrize("body", [{}, {"text": None}, {"text": "a", "html": "b"}])
def test_the_description_asks_for_exactly_one_input(described, body):
    request = Draft202012Validator(schema_of(described["paths"]["/v1/scan"]["post"]["requestBody"], described))
    assert request.is_valid({"text": "a", "html": None}) and not request.is_valid(body)


@pytest.mark.parametrize("route", POSTS)
def test_requests_drawn_from_the_description_are_answered_as_described(client, described, route):
    request = schema_of(described["paths"][f"/v1/{route}"]["post"]["requestBody"], described)
    draw = random.Random(route)
    for _ in range(DRAWN):
        post(client, described, route, json.dumps(drawn(request, described, draw)))


@pytest.mark.parametrize("route", POSTS)
def test_good_requests_with_one_odd_value_are_answered_as_described(client, described, examples, route):
    request = schema_of(described["paths"][f"/v1/{route}"]["post"]["requestBody"], described)
    for example in examples[route]:
        Draft202012Validator(request).validate(json.loads(json.dumps(example)))
        assert post(client, described, route, json.dumps(example)) == 200
    draw = random.Random(route)
    bodies = (mangled(draw.choice(examples[route]), draw) for _ in range(MANGLED))
    assert {post(client, described, route, body) for body in bodies} == {200, 400}
