"""A tournament with what the server keeps beside it: its name, its people and their say."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tavla.api.errors import NotFoundError
from tavla.club.tournament.model import Entrant, Pairing, Tournament
from tavla.server.tournaments.rated_score import RatedScore
from tavla.server.tournaments.schemas.views import Heirs
from tavla.table.state import Scheme


class Membership(NamedTuple):
    """Who a night's entrant is in its season, after any merges."""

    id: int
    is_guest: bool


@dataclass
class TournamentState:
    """`requests` has, by player, the entry that she asks for, or None for a new one.

    A night's organisers, and its requests for an entry that is there, are its season's.
    """

    id: str
    created_at: float
    name: str
    tournament: Tournament
    organisers: frozenset[str] = frozenset()
    requests: dict[str, int | None] = field(default_factory=dict)
    drawn_at: int = 0  # the last revision after which all pairings must be read again
    season_id: str | None = None
    listed: bool = False
    void: bool = False
    deleted: bool = False
    terms_version: int = 0
    consents: frozenset[str] = frozenset()  # the players who have agreed to those terms
    set_rounds: int | None = None  # `rounds` as the organiser set it; a Swiss draw settles it
    scores: dict[str, RatedScore] = field(default_factory=dict)
    # These are read with it, and are no part of it.
    names: Mapping[str, str] = field(default_factory=dict)  # of its players; "" once deleted
    able: frozenset[str] = frozenset()  # those of them who are neither deleted nor barred
    schemes: Mapping[str, Scheme] = field(default_factory=dict)  # of the dice, by pairing
    bots: frozenset[str] = frozenset()  # its players who are
    season_name: str = ""
    members: Mapping[int, Membership] = field(default_factory=dict)  # by entrant

    @property
    def heirs(self) -> Heirs | None:
        """Who can give it an organiser, if it is not over and has none who can end it."""
        if self.organisers & self.able or self.tournament.phase == "over" or self.void:
            return None
        linked = {entrant.player_id for entrant in self.tournament.listed()}
        return "entrants" if linked & self.able and not self.season_id else "owner"

    def successor(self) -> "TournamentState":
        """A copy to change, with the next revision."""
        tournament, requests = self.tournament.successor(), dict(self.requests)
        return replace(self, tournament=tournament, requests=requests, scores=dict(self.scores))

    def pairing(self, pairing_id: str) -> Pairing:
        """A pairing. One that a correction has taken away is refused."""
        if pairing := self.tournament.pairings.get(pairing_id):
            return pairing
        raise NotFoundError.of("unknown_pairing")

    def entrant(self, entrant_id: int) -> Entrant:
        """An entrant who has not been removed."""
        entrant = self.tournament.entrants.get(entrant_id)
        if entrant is None or entrant.status == "removed":
            raise NotFoundError.of("unknown_entrant")
        return entrant

    def entry_of(self, player_id: str) -> Entrant | None:
        """The entry that is linked to a player."""
        return next((e for e in self.tournament.listed() if e.player_id == player_id), None)

    def is_bot(self, entrant_id: int | None) -> bool:
        """Whether an entry is linked to a bot, or has a bot's name."""
        entrant = self.tournament.entrants.get(entrant_id or 0)
        return bool(entrant and self.bots & {entrant.player_id, entrant.named_after})

    def players_of(self, pairing: Pairing) -> list[str | None]:
        """The player who is linked to each side."""
        return [self.tournament.entrants[s].player_id if s else None for s in pairing.sides]

    def is_rated(self, pairing: Pairing) -> bool:
        """Whether a match would be rated if it were played now."""
        return self.tournament.terms.rated and self.consents.issuperset(self.players_of(pairing))

    def changed_scores(self) -> list[RatedScore]:
        """The scores in which this revision differs from the last."""
        return [one for one in self.scores.values() if one.version == self.tournament.revision]
