"""The limits that are counted for each visitor, and more widely for each network address.

A token is free to make, so only the limit by address stops someone who means harm. The limit by
visitor keeps a careless program from using up what its neighbours share.
"""

import contextlib
import math
from collections import Counter, OrderedDict
from collections.abc import Hashable, Iterator

from tavla.api.errors import LimitError
from tavla.server.common.clock import Clock
from tavla.server.common.log import log
from tavla.server.common.settings import Settings
from tavla.server.web.auth import Visitor

MAX_MESSAGE_BYTES = 4096

_REMEMBERED_BUCKETS = 50_000


class _Buckets:
    """A token bucket for each key."""

    def __init__(self, burst: int, per_second: float, clock: Clock) -> None:
        self._burst, self._per_second, self._clock = burst, per_second, clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def seconds_to_wait(self, key: Hashable, amount: float) -> float:
        """How long it is until the bucket has so many tokens."""
        if (missing := amount - self._left(key, self._clock.now())) <= 0:
            return 0
        return missing / self._per_second if self._per_second else math.inf

    def take(self, key: Hashable, amount: float) -> None:
        """Take so many tokens."""
        now = self._clock.now()
        self._buckets[key] = self._left(key, now) - amount, now
        self._buckets.move_to_end(key)
        if len(self._buckets) > _REMEMBERED_BUCKETS:
            self._buckets.popitem(last=False)

    def _left(self, key: Hashable, now: float) -> float:
        left, then = self._buckets.get(key, (self._burst, now))
        return min(self._burst, left + (now - then) * self._per_second)


class RateLimit:
    """A rate for each visitor, and `address_factor` times that for each address.

    The visitors at an address who have no token count as one. `code` is that of the refusal.
    """

    def __init__(
        self, burst: int, per_second: float, code: str, address_factor: int, clock: Clock
    ) -> None:
        self._code = code
        self._visitors = _Buckets(burst, per_second, clock)
        self._addresses = _Buckets(burst * address_factor, per_second * address_factor, clock)

    def spend(self, visitor: Visitor, amount: float = 1) -> None:
        """Count so much for a visitor and their address, or refuse and count nothing."""
        if wait := self._visitors.seconds_to_wait(visitor, amount):
            raise _refusal(self._code, f"A visitor at {visitor.address}", wait)
        self.spend_for_address(visitor.address, amount)
        self._visitors.take(visitor, amount)

    def charge(self, visitor: Visitor, amount: float) -> None:
        """Count work that is done already. It can leave a debt, during which all is refused."""
        self._visitors.take(visitor, amount)
        self._addresses.take(visitor.address, amount)

    def refuse_in_debt(self, visitor: Visitor) -> None:
        """Refuse if a visitor or their address has been charged for more than was left."""
        self.spend(visitor, 0)

    def spend_for_address(self, address: str, amount: float = 1) -> None:
        """Count so much for an address alone, or refuse."""
        if wait := self._addresses.seconds_to_wait(address, amount):
            raise _refusal(self._code, f"The address {address}", wait)
        self._addresses.take(address, amount)


class ConcurrencyLimit:
    """How many of something may be open at once: for a visitor, for an address, and in all."""

    def __init__(
        self, code: str, per_visitor: int, per_address: int, total: int, total_code: str = ""
    ) -> None:
        self._per_visitor, self._per_address, self._code = per_visitor, per_address, code
        self._total, self._total_code = total, total_code or code
        self._open: Counter[Visitor | str | None] = Counter()  # None counts all

    @contextlib.contextmanager
    def hold(self, visitor: Visitor) -> Iterator[None]:
        """Count one as open during the block, or refuse."""
        if self._open[visitor] >= self._per_visitor:
            raise _refusal(self._code, f"A visitor at {visitor.address}")
        if self._open[visitor.address] >= self._per_address:
            raise _refusal(self._code, f"The address {visitor.address}")
        if self._open[None] >= self._total:
            raise _refusal(self._total_code, "The server")
        self._open.update(keys := (visitor, visitor.address, None))
        try:
            yield
        finally:
            self._open.subtract(keys)
            for key in keys:
                if not self._open[key]:
                    del self._open[key]


class Limits:
    """All of one process's counters."""

    def __init__(self, settings: Settings, clock: Clock) -> None:
        def rate(burst: int, per_second: float, code: str) -> RateLimit:
            return RateLimit(burst, per_second, code, settings.address_factor, clock)

        self.requests = rate(settings.request_burst, settings.requests_per_second, "limit_requests")
        self.new_tables = rate(
            settings.new_table_burst, settings.new_tables_per_second, "limit_new_tables"
        )
        self.engine_jobs = rate(
            settings.engine_job_burst, settings.engine_jobs_per_second, "limit_engine"
        )
        self.new_players = rate(
            settings.new_player_burst, settings.new_players_per_second, "limit_players"
        )
        self.key_guesses = rate(10, 0.02, "limit_keys")
        self.offers = rate(30, 0.2, "limit_offers")
        self.subscriptions = rate(30, 0.1, "limit_requests")
        self.remarks = rate(10, 0.5, "limit_remarks")
        self.uploads = rate(
            settings.upload_megabyte_burst, settings.upload_megabytes_per_second, "limit_uploads"
        )
        self.sockets = ConcurrencyLimit(
            "limit_sockets",
            200,
            settings.max_sockets_per_address,
            settings.max_sockets,
            "limit_server",
        )
        self.long_analyses = ConcurrencyLimit(
            "limit_engine", per_visitor=4, per_address=64, total=128
        )
        self.searches = ConcurrencyLimit("limit_engine", per_visitor=8, per_address=64, total=256)
        self.exports = ConcurrencyLimit("limit_engine", per_visitor=4, per_address=8, total=16)
        self.large_uploads = ConcurrencyLimit(
            "limit_engine", per_visitor=4, per_address=4, total=16
        )


def _refusal(code: str, who: str, wait: float = math.inf) -> LimitError:
    log.warning("%s has reached a limit: %s", who, code)
    error = LimitError.of(code)
    if math.isfinite(wait):
        error.retry_seconds = math.ceil(wait)
    return error
