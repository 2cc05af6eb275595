"""What a visitor can ask of a table, who may ask it, and the events that it turns into."""

import itertools
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from tavla.formats.record import SEED_PATTERN
from tavla.rules import events
from tavla.rules.dice import parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.state import Phase
from tavla.server.errors import ForbiddenError
from tavla.server.tables.model import seating
from tavla.server.tables.model.setup import Checked, Name
from tavla.server.tables.model.state import Ledger

Player = Annotated[StrictInt, Field(ge=0, le=1)]


class Sit(Checked):
    """Sit down, in your own seat or the open one. `seed` is your share of the dice."""

    kind: Literal["sit"]
    seed: Annotated[str, StringConstraints(pattern=f"^{SEED_PATTERN}$")] = ""
    name: Name | None = None


class Recover(Checked):
    """Take over the seat that a recovery code stands for."""

    kind: Literal["recover"]
    code: str


class Rematch(Checked):
    """Set up the table that `rematch` then names, unless the opponent has done so."""

    kind: Literal["rematch"]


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
    """Start the next game, withdraw typed-in dice, or claim a game from one who has left."""

    kind: Literal["next_game", "correct_dice", "claim"]


Move = Throw | MakePlay | Resign | Answer | TakeBack | Plain
Action = Annotated[Sit | Recover | Rematch | Move, Field(discriminator="kind")]


def after_action(
    ledger: Ledger, visitor: bytes, action: Sit | Recover | Move, *, may_claim: bool
) -> Ledger:
    """The table after an action. Whether the rules allow it is for the match's state to say."""
    if isinstance(action, Sit):
        return seating.sit(ledger, visitor, action.seed, action.name)
    if isinstance(action, Recover):
        return seating.recover(ledger, visitor, action.code)
    seats = _playing_seats(ledger, visitor, action.sequence)
    if action.kind == "claim" and not may_claim:
        raise TavlaError.of("no_claim")
    return ledger.after(*_events(ledger, seats, action))


def require_help(ledger: Ledger, visitor: bytes, sequence: int) -> None:
    """Refuse unless the visitor has a roll to play, and may ask the engine about it."""
    seats = _playing_seats(ledger, visitor, sequence)
    if not ledger.setup.allows_help:
        raise ForbiddenError.of("no_help")
    ledger.match.require(Phase.PLAY)
    _require_turn(ledger, seats)


def _playing_seats(ledger: Ledger, visitor: bytes, sequence: int) -> list[int]:
    seats = seating.own_seats(ledger, visitor)
    ledger.require_sequence(sequence)
    if not ledger.has_begun:
        raise TavlaError.of("awaiting_players")
    return seats


def _events(ledger: Ledger, seats: list[int], action: Move) -> list[events.Event]:
    state = ledger.match
    match action:
        case Throw():
            return [_throw(ledger, seats, action)]
        case MakePlay():
            _require_turn(ledger, seats)
            play = state.position.parse_play(action.play, state.current_roll(), state.rules)
            return [events.Played(str(play))]
        case Resign():
            _require_seat(seats, action.player)
            resigned = events.Resigned(action.player, action.points)
            if ledger.setup.by_link and state.after(resigned).offer and _was_declined(ledger):
                raise TavlaError.of("offer_again")  # or offers could use up the other's clock
            return [resigned]
        case Answer():
            if state.offer:
                _require_turn(ledger, seats)
            return [events.ResignationAnswered(action.accept)]
        case TakeBack():
            if not ledger.setup.allows_help:
                raise ForbiddenError.of("no_help")
            state.require(Phase.ROLL, Phase.PLAY)
            _require_seat(seats, action.player)
            return [events.TakenBack(action.player)]
        case Plain(kind="claim"):
            forfeit = events.Forfeited(1 - seats[0], "absence")
            return [events.GameStarted(), forfeit] if state.phase is Phase.NEXT_GAME else [forfeit]
        case Plain():
            return [events.GameStarted()] if action.kind == "next_game" else _correct(ledger)


def _require_turn(ledger: Ledger, seats: list[int]) -> None:
    if ledger.awaited is not None and ledger.awaited not in seats:
        raise ForbiddenError.of("not_your_turn")


def _require_seat(seats: list[int], player: int) -> None:
    if player not in seats:
        raise ForbiddenError.of("not_your_seat")


def _was_declined(ledger: Ledger) -> bool:
    new_turn = events.Played | events.GameStarted
    this_turn = itertools.takewhile(lambda e: not isinstance(e, new_turn), reversed(ledger.events))
    return events.ResignationAnswered(accepted=False) in this_turn


def _throw(ledger: Ledger, seats: list[int], action: Throw) -> events.Thrown:
    if ledger.setup.typed_dice:
        if action.dice is None:
            raise TavlaError.of("dice_needed")
        return events.Thrown(parse_dice(action.dice))
    if action.dice is not None:
        raise TavlaError.of("dice_not_typed")
    _require_turn(ledger, seats)
    return ledger.next_throw()


def _correct(ledger: Ledger) -> list[events.Event]:
    state = ledger.match
    if not ledger.setup.typed_dice:
        raise TavlaError.of("dice_not_typed")
    if state.phase is Phase.PLAY or not state.turns:
        return [events.ThrowWithdrawn()]
    return [events.TakenBack(state.turns[-1].player), events.ThrowWithdrawn()]
