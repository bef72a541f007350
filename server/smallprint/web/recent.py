"""The last reports given, in memory only, so that a second click on a page does not read it again."""

import threading

import msgspec
from cachetools import LRUCache

from smallprint.report import Report, Verdict

_BYTES = 8_000_000


class RecentReports:
    def __init__(self) -> None:
        self._encoded: LRUCache[bytes, bytes] = LRUCache(_BYTES, getsizeof=len)
        self._lock = threading.Lock()

    def get(self, request: bytes) -> Report | None:
        with self._lock:
            encoded = self._encoded.get(request)
        return msgspec.json.decode(encoded, type=Report) if encoded else None

    def remember(self, request: bytes, report: Report) -> Report:
        """A page that could not be read is tried again: the cause may have been a busy machine."""
        encoded = msgspec.json.encode(report)
        was_read = report.verdict is not Verdict.CANNOT_TELL or (report.statement and report.statement.options)
        if was_read and len(encoded) <= _BYTES:
            with self._lock:
                self._encoded[request] = encoded
        return report
