"""A tournament with what the server keeps beside it: its name, its organisers and requests."""

from dataclasses import dataclass, field, replace

from tavla.api.errors import NotFoundError
from tavla.club.tournament.model import Entrant, Pairing, Tournament


@dataclass
class TournamentState:
    """`requests` has, by player, the entry that she asks for, or None for a new one."""

    id: str
    created_at: float
    name: str
    tournament: Tournament
    organisers: frozenset[str] = frozenset()
    requests: dict[str, int | None] = field(default_factory=dict)

    def successor(self) -> "TournamentState":
        """A copy to change, with the next revision."""
        return replace(self, tournament=self.tournament.successor(), requests=dict(self.requests))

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

    def players_of(self, pairing: Pairing) -> list[str | None]:
        """The player who is linked to each side."""
        return [self.tournament.entrants[s].player_id if s else None for s in pairing.sides]
