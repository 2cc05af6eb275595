"""A change of a season, which is worked out and counted without any lock."""

import sqlalchemy as sa

from tavla.club.season import counting
from tavla.club.season.model import MAX_NIGHTS, Night
from tavla.club.tournament.model import Tournament
from tavla.rules.errors import TavlaError
from tavla.server.roster import store


class Draft:
    """Change `after`, and then `save` it. That raises `StaleError` if another change was first.

    A change of a night's entrants saves a draft too, so a draft may rely on who is in each night.
    """

    def __init__(self, connection: sa.Connection, season_id: str) -> None:
        self.before = store.load(connection, season_id)
        self.after = self.before.successor()
        self._nights: dict[str, Night | None] = {}

    def require_room(self, connection: sa.Connection) -> None:
        """Refuse a further night if the season has its most."""
        if store.count_nights(connection, self.after.id) >= MAX_NIGHTS:
            raise TavlaError.of("too_many_nights", most=MAX_NIGHTS)

    def set_night(
        self,
        connection: sa.Connection,
        night_id: str,
        created_at: float,
        tournament: Tournament | None,
    ) -> None:
        """Count a night as it is now, or with None no longer. Change the members first."""
        night = counting.night_of(night_id, created_at, tournament) if tournament else None
        if store.results(connection, self.after.id, night_id) != ([night] if night else []):
            self._nights[night_id] = night
            self.recount(connection)

    def recount(self, connection: sa.Connection) -> None:
        """Count the table again, as a merge or another scoring needs."""
        nights = {night.id: night for night in store.results(connection, self.after.id)}
        counting_now = filter(None, (nights | self._nights).values())
        in_order = sorted(counting_now, key=lambda night: (night.created_at, night.id))
        self.after.totals = counting.count(self.after, in_order)

    def save(self, connection: sa.Connection) -> None:
        """Store it, and tell the season's pages. Call this before locking any of its nights."""
        store.save(connection, self.before, self.after, self._nights)
