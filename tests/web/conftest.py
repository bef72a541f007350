from collections.abc import Iterator

import httpx
import pytest

from smallprint.analysis import Scanner


@pytest.fixture(scope="session")
def scanner() -> Scanner:
    return Scanner()


@pytest.fixture(scope="session")
def api(daemon) -> Iterator[httpx.Client]:
    with httpx.Client(base_url=daemon.url, timeout=120, trust_env=False) as client:
        yield client
