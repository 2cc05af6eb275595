"""Which reviews somebody waits for. It is in memory, so that reading a review writes nothing."""

import sqlalchemy as sa

from tavla.server.core import Core
from tavla.server.study.store import queue
from tavla.study.schemas.reviews import QueuedView
from tavla.study.store.reviews import Review

_SECONDS = 20
_MOST = 1000  # of each kind, since they go into a query


class Awaited:
    """The reviews that a page follows at this process, or that were lately asked about here."""

    def __init__(self, core: Core) -> None:
        self._core, self._asked = core, dict[str, float]()

    def ask(self, connection: sa.Connection, review: Review) -> QueuedView:
        """How far a review is. An unfinished one now counts as awaited for a while."""
        if review.network or review.error:
            return {"progress": 1, "ahead": 0}
        self._asked[review.id] = self._core.clock.now()
        return queue.standing(connection, review, self.ids())

    def ids(self) -> list[str]:
        """The IDs of the awaited reviews. Any thread may ask."""
        for review_id, asked_at in self._asked.copy().items():
            if asked_at < self._core.clock.now() - _SECONDS:
                self._asked.pop(review_id, None)
        return list(self._asked)[:_MOST] + self._core.bus.followed("review")[:_MOST]
