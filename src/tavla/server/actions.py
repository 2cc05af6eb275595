"""What a person can ask of a table, and the events that it turns into."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from tavla.rules import events
from tavla.rules.dice import DiceSource, parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.state import MatchState, Phase
from tavla.server.setup import Checked, Setup

Player = Annotated[StrictInt, Field(ge=0, le=1)]


class Seen(Checked):
    """`sequence` is the number of events that the sender has seen; a repeat cannot apply twice."""

    sequence: StrictInt


class Throw(Seen):
    """Throw the dice, or at a table with real dice say what they show."""

    kind: Literal["throw"]
    dice: tuple[StrictInt, StrictInt] | None = None


class MakePlay(Seen):
    """Play the roll."""

    kind: Literal["play"]
    play: str


class Resign(Seen):
    """Give up the game, or offer to."""

    kind: Literal["resign"]
    player: Player
    points: StrictInt


class Answer(Seen):
    """Answer an offered resignation."""

    kind: Literal["answer"]
    accept: StrictBool


class TakeBack(Seen):
    """Go back to before a person's last play."""

    kind: Literal["take_back"]
    player: Player


class Plain(Seen):
    """Start the next game, or withdraw the dice that were typed in last."""

    kind: Literal["next_game", "correct_dice"]


Action = Annotated[
    Throw | MakePlay | Resign | Answer | TakeBack | Plain, Field(discriminator="kind")
]


def events_for(
    action: Action, setup: Setup, state: MatchState, dice: DiceSource | None
) -> list[events.Event]:
    """Check who may act. Whether the rules allow it is for the state to say."""
    match action:
        case Throw():
            return [_throw(action, setup, state, dice)]
        case MakePlay():
            require_person_to_play(setup, state)
            play = state.position.parse_play(action.play, state.current_roll(), state.rules)
            return [events.Played(str(play))]
        case Resign():
            _require_person(setup, action.player)
            return [events.Resigned(action.player, action.points)]
        case Answer():
            if state.offer:
                _require_person(setup, 1 - state.offer.player)
            return [events.ResignationAnswered(action.accept)]
        case TakeBack():
            state.require(Phase.ROLL, Phase.PLAY)
            _require_person(setup, action.player)
            return [events.TakenBack(action.player)]
        case Plain():
            return [events.GameStarted()] if action.kind == "next_game" else _correct(setup, state)


def require_person_to_play(setup: Setup, state: MatchState) -> None:
    """Refuse unless a person has a roll to play."""
    state.require(Phase.PLAY)
    _require_person(setup, state.mover)


def _require_person(setup: Setup, player: int) -> None:
    if setup.seats[player].level is not None:
        raise TavlaError.of("computers_seat")


def _throw(
    action: Throw, setup: Setup, state: MatchState, dice: DiceSource | None
) -> events.Thrown:
    if dice is None:
        if action.dice is None:
            raise TavlaError.of("dice_needed")
        return events.Thrown(parse_dice(action.dice))
    if action.dice is not None:
        raise TavlaError.of("dice_not_typed")
    if state.phase is Phase.ROLL:
        _require_person(setup, state.mover)
    return events.Thrown(parse_dice(dice(state.throws)))


def _correct(setup: Setup, state: MatchState) -> list[events.Event]:
    if not setup.typed_dice:
        raise TavlaError.of("dice_not_typed")
    if state.phase is Phase.PLAY or not state.turns:
        return [events.ThrowWithdrawn()]
    return [events.TakenBack(state.turns[-1].player), events.ThrowWithdrawn()]
