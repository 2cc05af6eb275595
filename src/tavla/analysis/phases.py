"""The phase of the game in which a decision falls."""

from typing import Literal

from tavla.rules.position import Position, has_contact
from tavla.rules.side import BAR, HOME_POINTS, Side, facing

GamePhase = Literal["opening", "middle_game", "back_game", "race", "bearing"]

OPENING_TURNS = 8
_OPENING_PIPS = 120  # a game from a set-up position has no opening
_BACK_GAME_PIPS = 60
_BEARING_FROM = 9


def phase_of(position: Position, earlier_turns: int) -> GamePhase:
    """The mover's phase. Playing against a back game counts as a back game too."""
    mover, opponent = position.mover, position.opponent
    if has_contact(position) and (_plays_back(mover, opponent) or _plays_back(opponent, mover)):
        return "back_game"
    if not any(mover.counts[_BEARING_FROM + 1 :]):
        return "bearing"
    if not has_contact(position):
        return "race"
    is_early = earlier_turns < OPENING_TURNS and min(mover.pips, opponent.pips) >= _OPENING_PIPS
    return "opening" if is_early else "middle_game"


def _plays_back(side: Side, other: Side) -> bool:
    anchors = sum(count > 1 for count in side.counts[facing(HOME_POINTS) : BAR])
    return anchors > 1 and side.pips - other.pips >= _BACK_GAME_PIPS
