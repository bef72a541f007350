"""Imports run one way, as docs/architecture.md says."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# Each part imports only itself and the layers below its own.
LAYERS = (
    ("smallprint_export", "__main__"),
    ("cli",),
    ("web", "library", "autostart"),
    ("sharing", "sources"),
    ("analysis",),
    ("inference",),
    ("reading",),
    ("comparison", "sides"),
    ("report", "errors", "bundle", "version"),
)
DEPTHS = {part: depth for depth, layer in enumerate(LAYERS) for part in layer} | {"smallprint": 1.5}


def part_of(module: str) -> str:
    return module.removeprefix("smallprint.").partition(".")[0]


def named_in(file: Path) -> Iterator[tuple[str, ...]]:
    """For each import, also within a function, the modules that it may mean, the likeliest first."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((alias.name,) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from ((f"{node.module}.{alias.name}", node.module) for alias in node.names)


@pytest.fixture(scope="module")
def imports() -> dict[str, set[str]]:
    files = {
        ".".join(file.relative_to(folder).with_suffix("").parts).removesuffix(".__init__"): file
        for folder in (ROOT / "server", ROOT / "export")
        for file in folder.rglob("*.py")
    }
    imports = defaultdict(set)
    for module, file in files.items():
        for names in named_in(file):
            imports[module].update([name for name in names if name in files][:1])
    return dict(imports)


def test_no_part_imports_from_its_own_layer_or_above(imports):
    upward = [
        f"{module} imports {other}"
        for module, others in imports.items()
        for other in others
        if part_of(module) != part_of(other) and DEPTHS[part_of(other)] <= DEPTHS[part_of(module)]
    ]
    assert upward == []


def test_no_modules_import_each_other_in_a_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) >= set(imports)
