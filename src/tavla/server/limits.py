"""What one server, and one visitor's address, may use. docs/hosting.md lists these."""

import time
from collections import OrderedDict
from typing import NamedTuple

from tavla.server.errors import LimitError


class Rate(NamedTuple):
    """So many at once, and so many more each second."""

    burst: int
    per_second: float


MESSAGE_BYTES = 4096
UPLOAD_BYTES = 8 * 2**20
REQUESTS = Rate(2000, 200)
NEW_TABLES = Rate(200, 0.1)
ENGINE_JOBS = Rate(1000, 10)
ENGINE_QUEUE = 100
STUDIES = 16
STUDIES_AN_ADDRESS = 4
TABLES_IN_MEMORY = 5000
EVENTS_A_TABLE = 20_000
SOCKETS = 10_000
SOCKETS_AN_ADDRESS = 200
WATCHERS_A_TABLE = 50
SOCKETS_A_SEAT = 10
SOCKET_BACKLOG = 64
IDLE_SECONDS = 120.0
CLAIM_SECONDS = 60.0

_REMEMBERED_ADDRESSES = 50_000


class RateLimiter:
    """A token bucket for each address."""

    def __init__(self, rate: Rate, refusal: str) -> None:
        self._rate = rate
        self._refusal = refusal
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, address: str) -> None:
        """Take one, or refuse."""
        now = time.monotonic()
        left, then = self._buckets.pop(address, (self._rate.burst, now))
        left = min(self._rate.burst, left + (now - then) * self._rate.per_second)
        self._buckets[address] = (left - 1 if left >= 1 else left), now
        if len(self._buckets) > _REMEMBERED_ADDRESSES:
            self._buckets.popitem(last=False)
        if left < 1:
            raise LimitError.of(self._refusal)
