"""A fault in each model folder, and its mending. Only the faulty file is a copy: the rest are links."""

import json
from pathlib import Path

import pytest

from smallprint.analysis import Scanner
from smallprint.analysis.changes.translation import comparing
from smallprint.bundle import bundled
from smallprint.errors import ModelError
from smallprint.inference.folder import ModelFolder
from smallprint.web.app import create_app
from smallprint.web.lanes import Lanes

SHIPPED = bundled("models")
STATEMENT = (Path(__file__).parents[1] / "browser/pages/statement.html").read_text(encoding="utf-8")
NOTICE = "We will tell you by email before we change the price of your subscription, and you can cancel it at any time."
FRENCH = "Nous vous préviendrons par courriel avant de modifier le prix de votre abonnement, que vous pouvez résilier."
FIRST_USES = {
    "statements": ("/v1/scan", {"html": STATEMENT}),
    "divergence": ("/v1/diff", {"before": {"text": NOTICE}, "after": {"text": NOTICE.replace("email", "post")}}),
    "translation": ("/v1/diff", {"before": {"text": NOTICE}, "after": {"text": FRENCH}}),
}


def files_of(*models):
    found = (file for model in models for file in sorted((SHIPPED / model).iterdir()))
    return [f"{file.parent.name}/{file.name}" for file in found if file.suffix in (".onnx", ".json")]


def spoiled(content):
    """Each of these would still load: weights with a stretch of zeros, or a config that does not fit its graph."""
    if not content.startswith(b"{"):
        return content[: len(content) // 2] + bytes(64) + content[len(content) // 2 + 64 :]
    config = json.loads(content)
    return json.dumps({key: value[1:] if isinstance(value, list) else value for key, value in config.items()}).encode()


def faults(file):
    """Leaves the file mended."""
    original = file.resolve()
    file.unlink()
    yield "missing"
    for content in (b"", spoiled(original.read_bytes())):
        file.write_bytes(content)
        yield "damaged"
    file.unlink()
    file.symlink_to(original)


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    copy = tmp_path_factory.mktemp("models")
    for model in SHIPPED.iterdir():
        (copy / model.name).mkdir()
        for name in files_of(model.name):
            (copy / name).symlink_to(SHIPPED / name)
        ModelFolder(copy / model.name).seal()
    return copy


@pytest.mark.parametrize("model", ["concerns", "kind", "practices"])
def test_a_fault_in_a_model_that_every_scan_needs_stops_the_start(models, model, monkeypatch):
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_: None)  # the good graphs take long to load
    for name in files_of(model):
        for fault in faults(models / name):
            with pytest.raises(ModelError, match=f"{name} is {fault}.*Reinstall"):
                Scanner(models)
    assert Scanner(models).model


@pytest.mark.parametrize("model", FIRST_USES)
def test_a_fault_in_a_model_loaded_on_first_use_is_named_until_it_is_mended(models, model, monkeypatch):
    monkeypatch.setattr(comparing, "MultilingualEncoder", lambda _: None)  # it is a download
    monkeypatch.setattr(comparing, "changes_between", lambda *_: [])
    client = create_app(Scanner(models), Lanes(), models=models).test_client()
    path, body = FIRST_USES[model]
    for name in files_of(model):
        for fault in faults(models / name):
            reply = client.post(path, json=body)
            assert (reply.status_code, reply.json["code"]) == (500, "model")
            assert f"{models / name} is {fault}" in reply.json["error"] and "Reinstall" in reply.json["error"]
    assert client.post(path, json=body).status_code == 200


def test_a_folder_is_checked_without_being_loaded(models):
    folder = ModelFolder(models / "translation")
    for fault in faults(folder.path / "model.onnx"):
        with pytest.raises(ModelError, match=f"model.onnx is {fault}"):
            folder.check()
    folder.check()


def test_damaged_checksums_are_named(tmp_path):
    (tmp_path / "SHA256SUMS").write_bytes(bytes(64))
    with pytest.raises(ModelError, match="SHA256SUMS is damaged"):
        ModelFolder(tmp_path).check()
