"""A player's unplayed matches in all her tournaments, and which of them wait for her."""

from typing import Literal

from tavla.club.tournament.model import Pairing, Score
from tavla.server.tournaments.schemas.own import OwnPairingView
from tavla.server.tournaments.state import TournamentState


def open_pairings(player_id: str, state: TournamentState) -> list[OwnPairingView]:
    """A player's pairings in one tournament that can be played now, in order."""
    if (entry := state.entry_of(player_id)) is None:
        return []
    own = [pairing for pairing in state.tournament.pairings.of(entry.id) if pairing.is_open]
    return [_view(state, entry.id, pairing) for pairing in sorted(own, key=Pairing.position)]


def _view(state: TournamentState, entrant: int, pairing: Pairing) -> OwnPairingView:
    tournament, side = state.tournament, pairing.sides.index(entrant)
    opponent = tournament.entrants[pairing.sides[1 - side] or 0]
    is_next = all(tournament.pairings.record(one).next == pairing for one in pairing.sides)
    report: Score | None = None
    awaits: Literal["match", "score"] | None = None
    if pairing.report:
        sender, *score = pairing.report
        if sender != side:
            awaits, report = "score", (score[side], score[1 - side])
    elif (is_next or pairing.table_id) and not pairing.table_score:  # then both have sat down
        awaits = "match"
    return {
        "tournament": state.id,
        "tournament_name": state.name,
        "id": pairing.id,
        "version": pairing.version,
        "draw": pairing.draw,
        "round": pairing.round,
        "length": pairing.length,
        "hit_and_run": tournament.terms.hit_and_run,
        "clock": tournament.terms.clock,
        "side": side,
        "name": tournament.entrants[entrant].name,
        "opponent": opponent.name,
        "opponent_is_bot": state.is_bot(opponent.id),
        "board": pairing.board,
        "deadline": pairing.deadline,
        "table": pairing.table_id,
        "online": tournament.terms.online,
        "report": report,
        "is_reported": pairing.report is not None,
        "awaits": awaits,
    }


def concerned(before: TournamentState, after: TournamentState) -> set[str]:
    """The IDs of the players for whom something else may wait in a state than in its successor."""
    old, new = before.tournament, after.tournament
    players = {one for score in after.changed_scores() for one in score.players}
    entries = [*old.entrants.values(), *new.entrants.values()]
    was, now = ((s.name, s.terms_version, s.tournament.phase) for s in (before, after))
    is_alike = was == now
    if (before.void, before.deleted) != (after.void, after.deleted):
        players.update(one for score in after.scores.values() for one in score.players)
    elif is_alike and old.entrants == new.entrants:
        changed = [one.pairings.get(key) for one in (old, new) for key in new.pairings.changed]
        changed += set(old.due()) ^ set(new.due())
        sides = {side for pairing in changed if pairing for side in pairing.sides}
        entries = [entry for entry in entries if entry.id in sides]
        players |= after.consents - before.consents
    elif is_alike and not new.order:
        entries = list(set(old.entrants.values()) ^ set(new.entrants.values()))
    return players | {entry.player_id for entry in entries if entry.player_id}
