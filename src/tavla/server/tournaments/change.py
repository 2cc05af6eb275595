"""One change of a tournament, with what follows from it for the ratings and for its season."""

from collections import defaultdict

import sqlalchemy as sa

from tavla.club.season.model import Season
from tavla.club.tournament.model import Entrant, Pairing
from tavla.club.tournament.standings import are_final
from tavla.rules.errors import TavlaError
from tavla.server.roster.draft import Draft
from tavla.server.tournaments.nights import follow_season
from tavla.server.tournaments.rated_score import Entry, RatedScore, following, score_id
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.state import TournamentState
from tavla.server.tournaments.store import saving


class Change:
    """Alter `state`, `settle` it, and `save` it. Until then `connection` may only read.

    `by` is the player who makes it. `senders` has, by pairing, those who have sent its score.
    """

    def __init__(
        self, connection: sa.Connection, before: TournamentState, by: str | None, now: float
    ) -> None:
        self.connection, self.before, self.by, self.now = connection, before, by, now
        self.state = before.successor()
        self.tournament = self.state.tournament
        self.senders = defaultdict[str, set[str | None]](set)
        self._draft: Draft | None = None

    @property
    def draft(self) -> Draft:
        """The change of a night's season, which is read when it is first needed."""
        if not self.before.season_id:
            raise TavlaError.of("not_a_night")
        self._draft = self._draft or Draft(self.connection, self.before.season_id)
        return self._draft

    @property
    def season(self) -> Season:
        """A night's season, to read and to alter."""
        return self.draft.after

    def put_score(self, score: RatedScore) -> None:
        """Store a rated score, and have its pairing shown again."""
        if score != self.state.scores.get(score.id):
            self.state.scores[score.id] = score._replace(version=self.tournament.revision)
            if score.pairing_id in self.tournament.pairings:
                self.tournament.pairings.changed.add(score.pairing_id)

    def settle(self) -> None:
        """Work out what follows from the alterations."""
        if self.before.season_id and (self._draft or self._concerns_season()):
            self._settle_season()
        for entrant in self.tournament.entrants.values():
            old = self.before.tournament.entrants.get(entrant.id, entrant)
            if old.player_id != entrant.player_id:
                self._follow_link(entrant)
        if self.tournament.terms.rated and not self.state.deleted:
            self._settle_scores()

    def save(self, connection: sa.Connection, entry: LogEntry | None) -> None:
        """Store it, unless the tournament or its season has had another change meanwhile."""
        if draft := self._draft:
            draft.save(connection)
            follow_season(connection, draft.before, draft.after, but=self.state.id)
        line = (self.by, entry) if entry else None
        saving.save(connection, self.before, self.state, line, self.now)

    def _concerns_season(self) -> bool:
        """Whether the season shows or counts anything that has changed."""
        old, new = (
            (s.name, s.void, s.deleted, s.tournament.terms, s.tournament.entrants)
            for s in (self.before, self.state)
        )
        both = self.before.tournament, self.tournament
        return old != new or both[0].phase != both[1].phase or any(map(are_final, both))

    def _settle_season(self) -> None:
        state, season = self.state, self.season
        for entrant in self.tournament.listed():
            linked = season.main(entrant.member_id or 0).player_id
            self.tournament.entrants[entrant.id] = entrant._replace(player_id=linked)
        counting = None if state.void or state.deleted else self.tournament
        self.draft.set_night(self.connection, state.id, state.created_at, counting)

    def _follow_link(self, entrant: Entrant) -> None:
        """A score that the entry's former player has sent is not its next player's."""
        pairings = self.tournament.pairings
        for pairing in pairings.of(entrant.id):
            if pairing.report and pairing.sides[pairing.report[0]] == entrant.id:
                pairings[pairing.id] = pairing._replace(report=None)
            elif pairing.score:
                pairings.changed.add(pairing.id)

    def _settle_scores(self) -> None:
        state, pairings = self.state, self.tournament.pairings
        touched = {*pairings.changed, *self.senders}
        both = (
            one.get(key) for one in (self.before.tournament.pairings, pairings) for key in touched
        )
        ids = {score_id(p) for p in both if p and p.score}
        ids.update(score.id for score in state.changed_scores())
        if agreeing := state.consents - self.before.consents:
            ids.update(s.id for s in state.scores.values() if agreeing.intersection(s.players))
        for one in sorted(ids):
            pairing = pairings.get(one.partition(":")[0])
            pairing = pairing if pairing and score_id(pairing) == one else None
            if score := following(state.scores.get(one), pairing, self._entry(pairing)):
                is_agreed = score.agreed or state.consents.issuperset(score.players)
                self.put_score(score._replace(agreed=is_agreed))

    def _entry(self, pairing: Pairing | None) -> Entry:
        linked = self.state.players_of(pairing) if pairing else [None, None]
        return Entry(linked, self.senders.get(pairing.id, ()) if pairing else (), self.by, self.now)
