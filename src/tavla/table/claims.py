"""What a player can claim from an opponent who is away, by the rulings in docs/rules.md."""

from typing import Literal

from tavla.rules.events import Event, Forfeited, GameStarted
from tavla.rules.state import Phase
from tavla.table.state import TableState

Stake = Literal["game", "match"]

MATCH_CLAIM_SECONDS = 600


def stake_of(state: TableState, seat: int) -> Stake | None:
    """What the player in `seat` can lose by a claim, if she stays away from the table as it is."""
    match = state.match
    if not state.setup.by_link or match.phase is Phase.OVER or not (match.throws or match.results):
        return None
    if state.holders[seat].is_out:
        return "game"
    if state.setup.slow:
        return None
    owes_link = state.awaits_link and not state.clock
    if match.phase is Phase.NEXT_GAME or not state.game_begun or owes_link:
        return "match" if state.can_be_lost_whole and match.results else None
    must_act = state.awaited == seat and match.phase is not Phase.OPENING
    return "game" if must_act and not state.clock else None


def after_claim(state: TableState, loser: int, stake: Stake) -> TableState:
    """The table after a player has lost this game or the next, or all that are left."""
    while True:
        start: list[Event] = [GameStarted()] if state.match.phase is Phase.NEXT_GAME else []
        state = state.after(*start, Forfeited(loser, "absence"))
        if stake == "game" or state.match.phase is Phase.OVER:
            return state
