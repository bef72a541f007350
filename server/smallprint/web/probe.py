"""Finds out what is listening on a local port."""

from typing import Literal

import httpx
import msgspec

from smallprint.web import HOST
from smallprint.web.replies import Health

__all__ = ["Health", "port_taken", "probe"]


def probe(port: int) -> Health | Literal["nothing", "another program"]:
    try:
        # A proxy from the environment would answer for its own machine.
        reply = httpx.get(f"http://{HOST}:{port}/v1/health", timeout=3, trust_env=False)
        return msgspec.json.decode(reply.content, type=Health)
    except (httpx.ConnectError, httpx.ConnectTimeout):
        return "nothing"
    except (httpx.HTTPError, ValueError):
        return "another program"


def port_taken(port: int, subcommand: str) -> str:
    return (
        f"Port {port} is taken by another program. Stop that program, or run "
        f"`smallprint {subcommand} --port {port % 65535 + 1}` and enter the same port in the extension's settings."
    )
