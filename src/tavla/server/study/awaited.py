"""Which reviews somebody waits for. It is in memory, so that reading a review writes nothing."""

from tavla.server.core import Core
from tavla.study.store.reviews import ID

_SECONDS = 20
_MOST = 1000  # they go into a query


class Awaited:
    """The reviews that a page follows at this process, or that were lately asked about here."""

    def __init__(self, core: Core) -> None:
        self._core, self._asked = core, dict[str, float]()

    def note(self, review_id: str) -> None:
        """Count a review as awaited for a while."""
        self._asked[review_id] = self._core.clock.now()

    def ids(self) -> list[str]:
        """The IDs of the awaited reviews. Only the event loop may ask."""
        since = self._core.clock.now() - _SECONDS
        self._asked = {review_id: at for review_id, at in self._asked.items() if at > since}
        return [*self._asked, *filter(ID.fullmatch, self._core.bus.followed("review"))][:_MOST]
