import http.client
import json
import os
import shutil
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import psutil
import pytest

from smallprint.bundle import bundled
from smallprint.errors import SmallprintError
from smallprint.web.refusals import MAX_BODY_BYTES
from smallprint.web.server import listen


def test_it_listens_on_loopback_only(daemon):
    listening = [link for link in psutil.Process(daemon.process.pid).net_connections() if link.status == "LISTEN"]
    assert [tuple(link.laddr) for link in listening] == [("127.0.0.1", daemon.port)]


@pytest.mark.parametrize("sent", [0, MAX_BODY_BYTES + 1], ids=["announced", "sent in full"])
def test_an_oversized_body_gets_a_json_refusal(daemon, api, sent):
    connection = http.client.HTTPConnection("127.0.0.1", daemon.port, timeout=60)
    headers = {"Content-Type": "application/json", "Content-Length": str(MAX_BODY_BYTES + 1)}
    connection.request("POST", "/v1/scan", b" " * sent, headers)
    reply = connection.getresponse()
    refusal = json.load(reply)
    connection.close()
    assert (reply.status, refusal["code"]) == (413, "too_large")
    assert "20 MB" in refusal["error"]
    assert api.get("/v1/health").status_code == 200


def test_malformed_http_gets_a_json_refusal(daemon):
    with socket.create_connection(("127.0.0.1", daemon.port), timeout=60) as connection:
        connection.sendall(b"POST /v1/scan HTTP/1.1\r\nHost: localhost\r\nContent-Length: many\r\n\r\n")
        refusal = json.loads(connection.makefile("rb").read().partition(b"\r\n\r\n")[2])
    assert refusal["code"] == "bad_input"
    assert "Content-Length" in refusal["error"]


def test_a_large_page_and_its_report_touch_neither_disk_nor_log(start_daemon, tmp_path):
    # Waitress's temporary files have no name, so Python's audit hook is the way to see them.
    (tmp_path / "sitecustomize.py").write_text(
        "import os, sys\n"
        "def report_writes(event, args):\n"
        "    if event == 'open' and isinstance(args[0], str) and args[2] & (os.O_WRONLY | os.O_RDWR):\n"
        "        if args[0] != os.devnull:\n"
        "            print('wrote', args[0], file=sys.stderr)\n"
        "sys.addaudithook(report_writes)\n"
        "print('watching', file=sys.stderr)\n"
    )
    own = start_daemon(env=os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"})
    body = {"text": " ".join(f"zq{number}" for number in range(160_000)), "source": "https://secret.test/"}
    reply = httpx.post(f"{own.url}/v1/scan", json=body, timeout=120, trust_env=False)
    assert len(reply.content) > 2**20
    own.stop()
    assert own.log.read_text() == "watching\n"


def test_a_second_daemon_says_that_one_is_running(daemon, command):
    done = command("serve", "--port", daemon.port)
    assert done.returncode == 1
    assert f"already running on port {daemon.port}" in done.stderr


def test_a_port_taken_by_another_program_is_named_with_the_fix(other_program, command):
    port, _ = other_program
    done = command("serve", "--port", port)
    assert done.returncode == 1
    assert f"Port {port} is taken by another program" in done.stderr and "--port" in done.stderr


def test_a_program_that_speaks_no_http_is_named_and_its_port_is_free_once_it_stops():
    with socket.create_server(("127.0.0.1", 0)) as holder, ThreadPoolExecutor() as pool:
        port = holder.getsockname()[1]
        holder.settimeout(30)
        pool.submit(lambda: holder.accept()[0].close())
        with pytest.raises(SmallprintError, match="taken by another program"):
            listen(port)
    with listen(port) as listener:
        assert listener.getsockname()[1] == port


@pytest.mark.parametrize("fault", ["missing", "damaged"])
def test_a_bad_model_is_named_with_the_fix(command, tmp_path, fault):
    models = shutil.copytree(bundled("models"), tmp_path / "models")
    for graph in models.rglob("*.onnx"):
        graph.unlink()
        if fault == "damaged":
            graph.write_bytes(b"not a model")
    done = command("serve", "--port", 0, "--models", models)
    assert done.returncode == 1
    assert f".onnx is {fault}" in done.stderr and "Reinstall" in done.stderr and "Traceback" not in done.stderr


def test_a_killed_daemon_restarts_on_its_port_and_stops_quietly_on_ctrl_c(start_daemon):
    first = start_daemon()
    with httpx.Client(trust_env=False) as client:
        client.get(f"{first.url}/v1/health")
        first.stop()
    second = start_daemon(first.port)
    assert httpx.get(f"{first.url}/v1/health", trust_env=False).status_code == 200
    second.process.send_signal(signal.SIGINT)
    assert second.process.wait(60) == 0
    assert second.log.read_text() == ""
    assert str(bundled("extension")) in second.process.stdout.read()
