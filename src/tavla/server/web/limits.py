"""The limits that are counted for each network address."""

import contextlib
from collections import Counter, OrderedDict
from collections.abc import Iterator

from tavla.server.common.errors import LimitError
from tavla.server.common.settings import Settings
from tavla.server.common.uptime import Uptime

_REMEMBERED_ADDRESSES = 50_000


class RateLimit:
    """A token bucket for each address. `code` is that of the refusal."""

    def __init__(self, burst: int, per_second: float, code: str, uptime: Uptime) -> None:
        self._burst, self._per_second, self._code, self._uptime = burst, per_second, code, uptime
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, address: str) -> None:
        """Take one token from the address's bucket, or refuse."""
        now = self._uptime.now()
        left, then = self._buckets.pop(address, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._buckets[address] = (left - 1 if left >= 1 else left), now
        if len(self._buckets) > _REMEMBERED_ADDRESSES:
            self._buckets.popitem(last=False)
        if left < 1:
            raise LimitError.of(self._code)


class ConcurrencyLimit:
    """How many of something may be open at once, for one address and for all together."""

    def __init__(self, per_address: int, address_code: str, total: int, total_code: str) -> None:
        self._per_address, self._address_code = per_address, address_code
        self._total, self._total_code = total, total_code
        self._open: Counter[str] = Counter()

    @contextlib.contextmanager
    def hold(self, address: str) -> Iterator[None]:
        """Count one as open during the block, or refuse."""
        if self._open[address] >= self._per_address:
            raise LimitError.of(self._address_code)
        if self._open.total() >= self._total:
            raise LimitError.of(self._total_code)
        self._open[address] += 1
        try:
            yield
        finally:
            self._open[address] -= 1
            if not self._open[address]:
                del self._open[address]


class Limits:
    """All of one process's counters."""

    def __init__(self, settings: Settings, uptime: Uptime) -> None:
        self.requests = RateLimit(
            settings.request_burst, settings.requests_per_second, "limit_requests", uptime
        )
        self.new_tables = RateLimit(
            settings.new_table_burst, settings.new_tables_per_second, "limit_new_tables", uptime
        )
        self.engine_jobs = RateLimit(
            settings.engine_job_burst, settings.engine_jobs_per_second, "limit_engine", uptime
        )
        self.sockets = ConcurrencyLimit(
            settings.max_sockets_per_address, "limit_sockets", settings.max_sockets, "limit_server"
        )
        self.studies = ConcurrencyLimit(
            settings.max_studies_per_address, "limit_engine", settings.max_studies, "limit_engine"
        )
