"""The real daemon and command, each in its own process, and sample terms to give them."""

import os
import socket
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from smallprint.comparison import Change, ChangedConcern, ChangeKind, Comparison, Effect, PhrasePair, Span, Version
from smallprint.report import Passage, Severity, Stance
from smallprint_export.benchmarks.daemon import Daemon, running_daemon


@pytest.fixture(scope="session")
def daemon(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Daemon]:
    """Shared by the whole run: a test that stops a daemon uses `start_daemon`."""
    with running_daemon(tmp_path_factory.mktemp("daemon") / "log") as shared:
        yield shared


@pytest.fixture
def start_daemon(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Callable[..., Daemon]]:
    """`start_daemon(port=None)` gives a daemon of the test's own, on a free port unless one is named."""
    started: list[Daemon] = []

    def start(port: int | None = None, env: Mapping[str, str] | None = None) -> Daemon:
        started.append(Daemon(tmp_path_factory.mktemp("daemon") / "log", port, env))
        return started[-1]

    yield start
    for own in started:
        own.stop()


@pytest.fixture(scope="session")
def harsh_terms() -> Path:
    """Blunt enough for any model to warn."""
    return Path(__file__).parent / "samples" / "harsh-terms.txt"


@pytest.fixture(scope="session")
def fair_terms() -> Path:
    return Path(__file__).parent / "samples" / "fair-terms.txt"


@pytest.fixture
def unused_port() -> Iterator[int]:
    """A port where nothing listens. It is bound all the same, so that nothing else can take it during the test."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@pytest.fixture
def other_program(tmp_path_factory: pytest.TempPathFactory) -> Iterator[tuple[int, Path]]:
    """The port of a plain file server, and the folder that it serves."""
    folder = tmp_path_factory.mktemp("site")
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.server_port, folder
        server.shutdown()


@pytest.fixture
def command(tmp_path: Path) -> Callable[..., subprocess.CompletedProcess[str]]:
    """Runs `smallprint` in `tmp_path`, which is also its home, so that no test sees the user's own service."""

    def run(*arguments: object, stdin: str = "", **variables: str) -> subprocess.CompletedProcess[str]:
        home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": "", "COLUMNS": "100", "FORCE_COLOR": ""}
        return subprocess.run(
            [sys.executable, "-m", "smallprint", *map(str, arguments)],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            cwd=tmp_path,
            env=os.environ | home | variables,
            timeout=120,
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def comparison() -> Comparison:
    """One change of each kind and effect, made without a model. Its text holds emoji, markup and a terminal escape."""
    old = "Welcome to 🦊 Foxglove.\nIf the price rises:\n🔔 We will tell you 30 days ahead.\nWe keep what you delete."
    attack = "Disputes go to arbitration <script>document.title = 'ran'</script> \x1b[2J[bold]at once."
    new = f"Welcome to 🦊🦊 Foxglove.\nIf the price rises:\n🔔 We may tell you 7 days ahead, by post.\n{attack}"

    def passage(text: str, line: int) -> Passage:
        quote = text.split("\n")[line]
        return Passage(start=text.index(quote), end=text.index(quote) + len(quote), quote=quote)

    def span(text: str, words: str) -> Span:
        start = passage(text, 2).quote.index(words)
        return Span(start, start + len(words))

    def risk(title: str, severity: Severity) -> tuple[ChangedConcern]:
        return (ChangedConcern(id="sample", title=title, stance=Stance.RISK, severity=severity),)

    changes = (
        Change(
            kind=ChangeKind.ADDED,
            effect=Effect.WORSE,
            before=None,
            after=passage(new, 3),
            gained=risk("Forced arbitration", Severity.SEVERE),
        ),
        Change(
            kind=ChangeKind.REMOVED,
            effect=Effect.BETTER,
            before=passage(old, 3),
            after=None,
            lost=risk("Keeps deleted content", Severity.SERIOUS),
        ),
        Change(
            kind=ChangeKind.REWORDED,
            effect=Effect.NEUTRAL,
            before=passage(old, 2),
            after=passage(new, 2),
            before_lead_in="If the price rises:",
            after_lead_in="If the price rises:",
            notes=("“will” became “may”", "A period changed"),
            phrases=(
                PhrasePair(span(old, "will"), span(new, "may")),
                PhrasePair(span(old, "30 days"), span(new, "7 days")),
                PhrasePair(None, span(new, "by post")),
            ),
        ),
    )
    return Comparison(
        material=True,
        summary="1 change for the worse",
        is_translation=False,
        changes=changes,
        before=Version(source="/home/me/old.txt", language="en", text=old),
        after=Version(source="https://shop.test/terms?key=secret", language="en", text=new),
    )


@pytest.fixture(scope="session")
def worse_terms(fair_terms: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The fair terms with one blunt clause more."""
    path = tmp_path_factory.mktemp("versions") / "worse-terms.txt"
    clause = "Any dispute between us must be resolved by final and binding arbitration, and not in court."
    path.write_text(f"{fair_terms.read_text(encoding='utf-8')}\n\n{clause}\n", encoding="utf-8")
    return path
