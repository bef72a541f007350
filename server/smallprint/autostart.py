"""Starts the daemon at login, for this user only, through the system's own service manager."""

import getpass
import os
import plistlib
import re
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from smallprint.errors import SmallprintError

Command = Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Service:
    """What one service manager needs: a file that defines the service, and the commands that act on it."""

    manager: str
    file: Path
    encoding: str = "utf-8"
    define: Callable[[Command], str]
    python: str = sys.executable
    start: Sequence[Command]
    stop: Sequence[Command]
    query: Command
    log: str  # where to look when it does not start

    def install(self, port: int) -> None:
        self.uninstall()
        # -P: a folder called smallprint in the home directory must not stand in for the package.
        definition = self.define([self.python, "-P", "-m", "smallprint", "serve", "--port", str(port)])
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True)
            self.file.write_text(definition, encoding=self.encoding)
        except OSError as error:
            raise SmallprintError(f"Cannot write {self.file}: {error.strerror}.") from None
        for command in self.start:
            if complaint := _run(command):
                self.uninstall()
                raise SmallprintError(
                    f"{complaint}\nNothing was installed. "
                    f"Without {self.manager}, add `smallprint serve` to the programs that your desktop starts at login."
                )

    def uninstall(self) -> bool:
        """Whether there was anything to remove."""
        if not self.file.exists():
            return False
        for command in self.stop:
            _run(command)  # fails harmlessly when the service is not running
        self.file.unlink()
        return True

    def port(self) -> int | None:
        """The port that it was installed with; None when it is not installed."""
        if not self.file.exists():
            return None
        ports = re.findall(r"--port\D+(\d+)", self.file.read_text(encoding=self.encoding, errors="replace"))
        if not ports:
            raise SmallprintError(f"{self.file} names no port. Run `smallprint service install` to write it anew.")
        return int(ports[-1])

    def is_enabled(self) -> bool:
        return _run(self.query) is None


def login_service(platform: str = sys.platform) -> Service:
    return {"darwin": _launchd, "win32": _task_scheduler}.get(platform, _systemd)()


def _run(command: Command) -> str | None:
    """What went wrong, if anything did."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=60, check=False)
    except FileNotFoundError:
        return f"`{command[0]}` was not found."
    except (OSError, subprocess.TimeoutExpired) as error:
        return f"`{' '.join(command)}` failed: {error}"
    return f"`{' '.join(command)}` failed: {(done.stderr or done.stdout).strip()}" if done.returncode else None


def _systemd() -> Service:
    def define(command: Command) -> str:
        words = (word.replace("\\", "\\\\").replace('"', '\\"').replace("%", "%%") for word in command)
        quoted = " ".join(f'"{word}"' for word in words)
        # The colon turns off the expansion of $variables.
        return f"""\
[Unit]
Description=Smallprint, the local reader of terms and privacy policies
StartLimitIntervalSec=120
StartLimitBurst=5

[Service]
ExecStart=:{quoted}
Restart=on-failure
RestartSec=5
NoNewPrivileges=yes

[Install]
WantedBy=default.target
"""

    unit = "smallprint.service"
    systemctl = ["systemctl", "--user"]
    return Service(
        manager="systemd",
        file=Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "systemd" / "user" / unit,
        define=define,
        start=[[*systemctl, "daemon-reload"], [*systemctl, "enable", "--now", unit]],
        stop=[[*systemctl, "disable", "--now", unit], [*systemctl, "reset-failed", unit]],
        query=[*systemctl, "is-enabled", unit],
        log="`journalctl --user -u smallprint`",
    )


def _launchd() -> Service:
    label = "smallprint.daemon"
    file = Path.home() / "Library" / "LaunchAgents" / f"{label}.plist"
    log = Path.home() / "Library" / "Logs" / "smallprint.log"
    domain = f"gui/{os.getuid()}"

    def define(command: Command) -> str:
        agent = {
            "Label": label,
            "ProgramArguments": list(command),
            "RunAtLoad": True,
            "KeepAlive": {"SuccessfulExit": False},
            "ProcessType": "Interactive",  # launchd throttles other jobs, and a person is waiting for each scan
            "StandardErrorPath": str(log),
        }
        return plistlib.dumps(agent).decode()

    return Service(
        manager="launchd",
        file=file,
        define=define,
        start=[["launchctl", "bootstrap", domain, str(file)]],
        stop=[["launchctl", "bootout", f"{domain}/{label}"]],
        query=["launchctl", "print", f"{domain}/{label}"],
        log=str(log),
    )


def _task_scheduler() -> Service:
    def define(command: Command) -> str:
        # A logon trigger for one named user needs no administrator. By default a task would stop
        # after three days or on battery power, and run at low priority.
        user = escape("\\".join(filter(None, (os.environ.get("USERDOMAIN"), getpass.getuser()))))
        return f"""\
<?xml version="1.0" encoding="UTF-16"?>
<Task version="1.2" xmlns="http://schemas.microsoft.com/windows/2004/02/mit/task">
  <Triggers><LogonTrigger><UserId>{user}</UserId></LogonTrigger></Triggers>
  <Principals>
    <Principal id="User"><UserId>{user}</UserId><LogonType>InteractiveToken</LogonType></Principal>
  </Principals>
  <Settings>
    <DisallowStartIfOnBatteries>false</DisallowStartIfOnBatteries>
    <StopIfGoingOnBatteries>false</StopIfGoingOnBatteries>
    <ExecutionTimeLimit>PT0S</ExecutionTimeLimit>
    <Priority>5</Priority>
  </Settings>
  <Actions Context="User">
    <Exec>
      <Command>{escape(command[0])}</Command>
      <Arguments>{escape(subprocess.list2cmdline(command[1:]))}</Arguments>
    </Exec>
  </Actions>
</Task>
"""

    file = Path(os.environ.get("LOCALAPPDATA") or Path.home()) / "Smallprint" / "task.xml"
    task = ["/TN", "Smallprint"]
    return Service(
        manager="Task Scheduler",
        file=file,
        encoding="utf-16",
        define=define,
        python=str(Path(sys.executable).with_name("pythonw.exe")),  # opens no console window
        start=[["schtasks", "/Create", *task, "/XML", str(file), "/F"], ["schtasks", "/Run", *task]],
        stop=[["schtasks", "/End", *task], ["schtasks", "/Delete", *task, "/F"]],
        query=["schtasks", "/Query", *task],
        log="the output of `smallprint serve`",
    )
