"""The store zips, and the docs' account of the manifest."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

ROOT = Path(__file__).parents[2]
MANIFEST = json.loads((ROOT / "extension" / "manifest.json").read_text(encoding="utf-8"))


def test_each_store_s_zip_has_every_file_and_only_its_own_kind_of_background(tmp_path):
    subprocess.run([sys.executable, ROOT / "script" / "package", tmp_path], check=True)
    files = {path.relative_to(ROOT / "extension").as_posix() for path in (ROOT / "extension").rglob("*.*")}
    for browser, background in [("chromium", "service_worker"), ("firefox", "scripts")]:
        with ZipFile(tmp_path / f"smallprint-{browser}-{version('smallprint')}.zip") as archive:
            assert set(archive.namelist()) == files | {"LICENSE"}
            assert set(json.loads(archive.read("manifest.json"))["background"]) == {background, "type"}


def test_the_docs_explain_every_permission():
    privacy = (ROOT / "docs" / "privacy.md").read_text(encoding="utf-8")
    assert [name for name in MANIFEST["permissions"] + MANIFEST["host_permissions"] if f"`{name}`" not in privacy] == []
