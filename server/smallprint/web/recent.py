"""The last reports given, in memory only, so that a second click on a page does not read it again."""

import threading

import msgspec
from cachetools import LRUCache

from smallprint.report import Report, Verdict

_BYTES = 8_000_000


class RecentReports:
    def __init__(self) -> None:
        self._encoded: LRUCache[bytes, msgspec.Raw] = LRUCache(_BYTES, getsizeof=len)
        self._lock = threading.Lock()

    def get(self, request: bytes) -> msgspec.Raw | None:
        with self._lock:
            return self._encoded.get(request)

    def remember(self, request: bytes, report: Report) -> msgspec.Raw:
        """A page that could not be read is tried again: the cause may have been a busy machine."""
        encoded = msgspec.Raw(msgspec.json.encode(report))
        was_read = report.verdict is not Verdict.CANNOT_TELL or (report.statement and report.statement.options)
        if was_read and len(encoded) <= _BYTES:
            with self._lock:
                self._encoded[request] = encoded
        return encoded
