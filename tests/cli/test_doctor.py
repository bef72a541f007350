import json

import pytest

from smallprint.bundle import bundled
from smallprint.cli.doctor import check_extension
from smallprint.inference.folder import ModelFolder
from smallprint.version import VERSION


def test_a_sound_installation_passes(command, daemon):
    done = command("doctor", "--port", daemon.port)
    assert (done.returncode, done.stdout.count("  ok  ")) == (0, 3)


def test_a_missing_model_and_a_stopped_daemon_are_both_named(command, unused_port):
    done = command("doctor", "--port", unused_port, "--models", "absent")
    assert done.returncode == 1
    assert "is missing" in done.stdout
    assert f"Start it with `smallprint serve --port {unused_port}`" in done.stdout


def test_damage_to_a_model_that_a_scan_does_not_load_is_named(command, unused_port, tmp_path):
    for name in ("concerns", "kind"):
        (tmp_path / name).symlink_to(bundled("models") / name)
    (tmp_path / "divergence").mkdir()
    (weights := tmp_path / "divergence/model.onnx").write_bytes(b"as trained")
    ModelFolder(weights.parent).seal()
    weights.write_bytes(b"changed")
    assert f"{weights} is damaged" in command("doctor", "--port", unused_port, "--models", tmp_path).stdout


@pytest.mark.parametrize(
    ("health", "advice"),
    [
        ({"name": "something else"}, "taken by another program"),
        ({"version": "0.0.1"}, "Version 0.0.1 is running"),
        ({"model": "older"}, "other models (older)"),
    ],
)
def test_the_wrong_thing_on_the_port_is_named(command, other_program, health, advice):
    port, site = other_program
    (site / "v1").mkdir()
    sound = {"name": "smallprint", "version": VERSION, "api": 1, "model": ""}
    (site / "v1/health").write_text(json.dumps(sound | health))
    done = command("doctor", "--port", port)
    assert done.returncode == 1
    assert advice in done.stdout


def test_a_missing_or_outdated_extension_is_named(tmp_path):
    assert "missing" in check_extension(tmp_path).message
    (tmp_path / "manifest.json").write_text('{"version": "0.0.1"}')
    outdated = check_extension(tmp_path)
    assert not outdated.passed and "0.0.1" in outdated.message


def test_a_script_gets_the_extensions_folder_alone(command):
    done = command("extension")
    assert (done.stdout, done.stderr) == (f"{bundled('extension')}\n", "")
