import json
import os
import pty
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import msgspec
import pytest

import smallprint
from smallprint.cli.inputs import Failure, expand
from smallprint.version import VERSION


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def imports_of(done):
    return {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}


def test_the_version_is_printed_without_loading_any_heavy_library(command):
    done = command("--version", PYTHONPROFILEIMPORTTIME="1")
    assert done.stdout == f"smallprint {VERSION}\n"
    imported = imports_of(done)
    assert "click" in imported
    assert not imported & {"flask", "httpx", "numpy", "onnxruntime", "rich"}


def test_a_scan_of_terms_loads_nothing_that_only_other_features_need(command, harsh_terms):
    imported = imports_of(command("scan", harsh_terms, PYTHONPROFILEIMPORTTIME="1"))
    assert "onnxruntime" in imported
    assert not imported & {"flask", "httpx", "jinja2", "py3langid", "pypdfium2", "importlib.metadata"}
    assert not imported & {"smallprint.analysis.changes", "smallprint.analysis.statements.reader"}


def test_json_has_a_line_for_each_input_in_order_and_a_bad_one_stops_nothing(
    command, tmp_path, harsh_terms, fair_terms, other_program
):
    port, site = other_program
    shutil.copy(fair_terms, site / "terms.txt")
    (tmp_path / "broken.pdf").write_bytes(b"%PDF-1.4 and no more")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "nothing").mkdir()
    expected = {
        str(harsh_terms): "warning",
        "absent.html": "no such file",
        "broken.pdf": "damaged",
        "empty.txt": "cannot_tell",
        "nothing": "holds no",
        f"http://127.0.0.1:{port}/terms.txt": "good_to_go",
        f"http://127.0.0.1:{port}/gone": "404",
        "-": "warning",
    }
    done = command("scan", "--json", "--fail-on", "warning", *expected, stdin=harsh_terms.read_text(encoding="utf-8"))
    assert (done.returncode, done.stderr) == (2, "")
    assert [line["source"] for line in lines_of(done)] == list(expected)
    for line, outcome in zip(lines_of(done), expected.values(), strict=True):
        assert outcome in line.get("verdict", line.get("error"))


def test_the_command_and_python_give_the_same_report(command, harsh_terms):
    [line] = lines_of(command("scan", "--json", harsh_terms))
    assert line == json.loads(msgspec.json.encode(smallprint.scan(harsh_terms)))


@pytest.mark.parametrize(
    ("sample", "options", "code"),
    [
        ("harsh-terms.txt", [], 0),
        ("harsh-terms.txt", ["--fail-on", "warning"], 1),
        ("fair-terms.txt", ["--fail-on", "warning"], 0),
        ("fair-terms.txt", ["--fail-on", "warning", "--threshold", "0"], 1),
        ("fair-terms.txt", ["--fail-on", "warning", "-"], 1),
        ("fair-terms.txt", ["--threshold", "nan"], 2),
        ("fair-terms.txt", ["--models", "absent"], 2),
    ],
)
def test_the_exit_code_follows_the_verdict_only_under_fail_on(command, harsh_terms, sample, options, code):
    done = command("scan", *options, harsh_terms.with_name(sample))
    assert done.returncode == code
    assert "Traceback" not in done.stderr


def test_a_large_folder_comes_back_in_order_whatever_its_names(command, tmp_path, harsh_terms, fair_terms):
    names = [f"docs/{number:02}.txt" for number in range(20)] + ["docs/sub/CONDITIONS-GÉNÉRALES.TXT", "docs/z.Md"]
    (tmp_path / "docs/sub").mkdir(parents=True)
    for number, name in enumerate([*names, "docs/.hidden.txt", "docs/logo.png"]):
        shutil.copy(fair_terms if number % 2 else harsh_terms, tmp_path / name)
    (tmp_path / "docs/sub/loop").symlink_to(tmp_path / "docs")
    done = command("scan", "--json", "docs")
    assert (done.returncode, done.stderr) == (0, "")
    assert [line["source"] for line in lines_of(done)] == names
    assert [line["verdict"] for line in lines_of(done)] == ["warning", "good_to_go"] * 11


def test_the_summary_says_once_that_it_is_not_legal_advice_and_names_a_bad_file(command, harsh_terms, fair_terms):
    done = command("scan", harsh_terms, "absent.html", fair_terms)
    assert done.stdout.index("WARNING: YOUR ATTENTION REQUIRED") < done.stdout.index("GOOD TO GO")
    assert "3 inputs: 1 GOOD TO GO, 1 WARNING, 1 could not be read" in done.stdout
    assert done.stdout.count("Not legal advice") == 1
    assert "\x1b" not in done.stdout
    assert done.stderr == "Error: absent.html: There is no such file.\n"


def test_brief_gives_each_input_one_line(command, harsh_terms, fair_terms):
    first, second, *_ = command("scan", "--brief", harsh_terms, fair_terms).stdout.splitlines()
    assert first.startswith("WARNING") and str(harsh_terms) in first
    assert second.startswith("GOOD TO GO") and str(fair_terms) in second


def test_topics_show_clauses_that_raise_no_concern_even_in_an_ascii_terminal(command, fair_terms):
    assert "Lanternfish" in command("scan", "--topics", fair_terms, PYTHONIOENCODING="ascii").stdout


@pytest.mark.parametrize("options", [[], ["--json"], ["--csv"], ["--html"]])
def test_a_closed_pipe_ends_the_scan_quietly(harsh_terms, options):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "smallprint", "scan", *options, harsh_terms, harsh_terms]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE, timeout=120, check=False)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_ctrl_c_ends_a_folder_quietly_and_leaves_no_process(tmp_path, harsh_terms):
    for number in range(100):  # more output than a pipe holds, so the scan cannot finish first
        shutil.copy(harsh_terms, tmp_path / f"{number}.txt")
    arguments = [sys.executable, "-m", "smallprint", "scan", "--json", tmp_path]
    with subprocess.Popen(
        arguments,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=120)  # a worker that lived on would hold the pipes open
    assert (process.returncode, errors) == (130, b"")


def test_a_pipe_or_a_broken_link_in_a_folder_is_named_and_not_waited_for(tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "link.txt").symlink_to("absent")
    link, pipe = expand([str(tmp_path)])
    assert link == str(tmp_path / "link.txt")
    assert pipe == Failure(str(tmp_path / "pipe.txt"), "It is not an ordinary file.")


def test_the_progress_bar_goes_to_the_terminal_and_leaves_the_output_clean(harsh_terms):
    screen, terminal = pty.openpty()
    arguments = [sys.executable, "-m", "smallprint", "scan", "--json", harsh_terms, "-"]
    environment = os.environ | {"TERM": "xterm", "TTY_INTERACTIVE": "1"}
    with subprocess.Popen(
        arguments, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=terminal, env=environment
    ) as process:
        os.close(terminal)
        shown = b""
        with suppress(OSError):  # how Linux ends a terminal's output
            while chunk := os.read(screen, 4096):
                shown += chunk
        assert [json.loads(line)["verdict"] for line in process.stdout] == ["warning", "cannot_tell"]
    os.close(screen)
    assert b"Scanning" in shown and b"2/2" in shown
