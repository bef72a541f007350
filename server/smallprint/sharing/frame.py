"""Renders a saved page. Templates extend frame.html, which holds its style and forbids scripts and requests."""

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, PrefixLoader, StrictUndefined

from smallprint.bundle import bundled
from smallprint.sharing import wording
from smallprint.version import VERSION

_TEMPLATES = Environment(
    loader=ChoiceLoader(
        [PackageLoader(__package__), PrefixLoader({"view": FileSystemLoader(bundled("extension") / "report")})]
    ),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: object) -> str:
    page = _TEMPLATES.get_template(template).render(values, version=VERSION, wording=wording)
    return wording.printable(page, keep="\t\n") + "\n"
