"""A tournament's JSON, of which each part is encoded once for all who read it."""

import gzip

import sqlalchemy as sa
from pydantic_core import to_json

from tavla.server.tournaments import views
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store.loading import pairings_changed

_REPLIES_KEPT = 8


class Replies:
    """Follows one tournament's revisions. Only one thread at a time may use it."""

    def __init__(self, state: TournamentState) -> None:
        self.state, self._shown = state, state
        self._pairings: dict[str, bytes] = {}
        self._due: set[str] = set()
        self._rest = b""
        self._replies: dict[tuple[int | None, bool], bytes] = {}

    def reply(self, connection: sa.Connection, since: int | None, *, zipped: bool) -> bytes:
        """The `TournamentChanges` since a revision if that is possible, or else the whole view."""
        state = self.state
        if self._shown is not state or not self._rest:
            self._encode(connection)
        if since is not None and not state.drawn_at <= since <= state.tournament.revision:
            since = None
        if (since, zipped) not in self._replies:
            if len(self._replies) >= _REPLIES_KEPT:
                self._replies.clear()
            more, pairings = b"", list(self._pairings.values()) if since is None else []
            if since is not None:
                more = b'"since":%d,"due":%b,' % (since, to_json(self._due))
                changed = pairings_changed(connection, state.id, since)
                pairings = [self._pairings[key] for key in changed]
            body = b"".join((b"{", more, b'"pairings":[', b",".join(pairings), b"],", self._rest))
            self._replies[since, zipped] = gzip.compress(body, 3, mtime=0) if zipped else body
        return self._replies[since, zipped]

    def _encode(self, connection: sa.Connection) -> None:
        state, old, new = self.state, self._shown.tournament, self.state.tournament
        due = {pairing.id for pairing in new.due()}
        if self._rest and state.drawn_at <= old.revision < new.revision:
            renamed = (
                key
                for key, one in old.entrants.items()
                if (one.name, self._shown.is_bot(key))
                != (new.entrants[key].name, state.is_bot(key))
            )
            stale = [pairing.id for key in renamed for pairing in new.pairings.of(key)]
            stale += [*pairings_changed(connection, state.id, old.revision), *due ^ self._due]
        else:
            stale, self._pairings = [pairing.id for pairing in new.in_order()], {}
        for key in stale:
            view = views.pairing_view(state, new.pairings[key], is_due=key in due)
            self._pairings[key] = to_json(view)
        self._shown, self._due, self._replies = state, due, {}
        self._rest = to_json(views.summary(state)).removeprefix(b"{")
