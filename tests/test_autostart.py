"""The service managers are stand-ins: each is the only program on PATH, and notes how it was called."""

import os
import plistlib
import shlex
import signal
import sys
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from smallprint.autostart import login_service

SERVE = ["-P", "-m", "smallprint", "serve", "--port"]


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    programs, calls = tmp_path / "bin", tmp_path / "calls"
    programs.mkdir()
    for name, value in {"PATH": programs, "HOME": tmp_path, "LOCALAPPDATA": tmp_path, "XDG_CONFIG_HOME": ""}.items():
        monkeypatch.setenv(name, str(value))

    def create(name, script=""):
        (programs / name).write_text(f'#!/bin/sh\necho "$*" >> {shlex.quote(str(calls))}\n{script}\n')
        (programs / name).chmod(0o755)
        return lambda: calls.read_text().splitlines()

    return create


def test_the_systemd_unit_starts_a_daemon_that_status_and_doctor_find(stand_in, command, tmp_path, unused_port):
    unit = tmp_path / ".config/systemd/user/smallprint.service"
    calls = stand_in(
        "systemctl",
        """[ "$2" = enable ] || exit 0
        while IFS= read -r line; do
          case $line in ExecStart=:*) eval "exec ${line#*:}" >/dev/null 2>&1 & echo $! > "$HOME/pid";; esac
        done < "$HOME/.config/systemd/user/smallprint.service"
        """,
    )
    assert "Not installed" in command("service", "status").stdout
    try:
        assert command("service", "install", "--port", unused_port).returncode == 0
        assert calls() == ["--user daemon-reload", "--user enable --now smallprint.service"]
        assert f"Running on port {unused_port}" in command("doctor").stdout
        assert command("service", "status").returncode == 0
    finally:
        os.kill(int((tmp_path / "pid").read_text()), signal.SIGKILL)

    stopped = command("service", "status")
    assert stopped.returncode == 1 and "not answering" in stopped.stdout
    assert command("service", "uninstall").returncode == 0
    assert "--user disable --now smallprint.service" in calls()
    assert not unit.exists()
    assert "was not installed" in command("service", "uninstall").stdout


@pytest.mark.parametrize(("script", "cause"), [(None, "`systemctl` was not found"), ("echo no bus; exit 1", "no bus")])
def test_a_failed_install_names_the_cause_and_leaves_nothing(stand_in, command, tmp_path, unused_port, script, cause):
    if script:
        stand_in("systemctl", script)
    done = command("service", "install", "--port", unused_port)
    assert done.returncode == 1 and cause in done.stderr
    assert not list(tmp_path.rglob("*.service"))


def test_install_refuses_a_port_that_another_program_has(stand_in, command, other_program):
    done = command("service", "install", "--port", other_program[0])
    assert done.returncode == 1 and "taken by another program" in done.stderr


def test_systemd_is_given_an_awkward_path_literally(stand_in):
    stand_in("systemctl")
    service = replace(login_service("linux"), python="/home/zoé b/100%/$x/python")
    service.install(7700)
    assert 'ExecStart=:"/home/zoé b/100%%/$x/python" "-P"' in service.file.read_text(encoding="utf-8")


def test_launchd_gets_an_agent_and_a_second_install_replaces_it(stand_in):
    calls = stand_in("launchctl")
    service = login_service("darwin")
    service.install(7700)
    service.install(7701)
    agent = plistlib.loads(service.file.read_bytes())
    assert (agent["ProgramArguments"], agent["RunAtLoad"]) == ([sys.executable, *SERVE, "7701"], True)
    assert service.port() == 7701
    assert [call.split()[0] for call in calls()] == ["bootstrap", "bootout", "bootstrap"]


def test_windows_gets_a_logon_task_with_no_console_window(stand_in):
    calls = stand_in("schtasks")
    service = login_service("win32")
    service.install(7700)
    task = ElementTree.parse(service.file)
    assert task.findtext(".//{*}Command").endswith("pythonw.exe")
    assert task.findtext(".//{*}Arguments").split() == [*SERVE, "7700"]
    assert task.findtext(".//{*}LogonTrigger/{*}UserId")
    assert service.port() == 7700
    assert service.uninstall() and service.port() is None
    assert [call.split()[0] for call in calls()] == ["/Create", "/Run", "/End", "/Delete"]
