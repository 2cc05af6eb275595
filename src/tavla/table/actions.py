"""The actions that a visitor can send, who may send each, and the events that it causes."""

import itertools
from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from tavla.api.errors import ForbiddenError
from tavla.api.schemas import RequestModel
from tavla.formats.record import HASH_PATTERN, SEED_PATTERN
from tavla.formats.setup import MAX_NAME_LENGTH, NAME_PATTERN
from tavla.rules import events
from tavla.rules.dice import parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.state import MatchState, Phase
from tavla.table import seating
from tavla.table.claims import after_claim, stake_of
from tavla.table.state import TableState

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=MAX_NAME_LENGTH, pattern=NAME_PATTERN)
]
Player = Annotated[StrictInt, Field(ge=0, le=1)]
Hash = Annotated[str, StringConstraints(pattern=f"^{HASH_PATTERN}$")]


class Sit(RequestModel):
    """Take your own seat or the open one. The dice follow from both players' `seed`s.

    With `chained`, the seed is the head of a hash chain whose links you will give. Without it,
    only your opponent's chain keeps the server from foreseeing the dice.
    """

    kind: Literal["sit"]
    seed: Annotated[str, StringConstraints(pattern=f"^{SEED_PATTERN}$")] = ""
    chained: StrictBool = False
    name: Name | None = None


class Recover(RequestModel):
    """Take over the seat that a recovery code stands for."""

    kind: Literal["recover"]
    code: str


class Rematch(RequestModel):
    """Create a table for the same players, unless there is one. `rematch` then has its ID."""

    kind: Literal["rematch"]


class Sequenced(RequestModel):
    """A request with the number of events that its sender has seen, so it cannot apply twice."""

    sequence: StrictInt


class Linked(Sequenced):
    """A request with your `link` for the next throw, or if your chain is lost a new one's `head`.

    With neither, you go on without a chain. You can send one new head in a match.
    """

    link: Hash | None = None
    head: Hash | None = None


class GiveLink(Linked):
    """Give your link for a throw that follows no play of yours, as at the start of a game."""

    kind: Literal["link"]


class Throw(Linked):
    """Throw the dice, or at a table with real dice say what they show."""

    kind: Literal["throw"]
    dice: tuple[StrictInt, StrictInt] | None = None


class MakePlay(Linked):
    """Play the roll."""

    kind: Literal["play"]
    play: str


class Resign(Sequenced):
    """Give up the game, or offer to."""

    kind: Literal["resign"]
    player: Player
    points: StrictInt


class Answer(Sequenced):
    """Answer an offered resignation."""

    kind: Literal["answer"]
    accept: StrictBool


class TakeBack(Sequenced):
    """Undo a person's last play, and all that followed it."""

    kind: Literal["take_back"]
    player: Player


class Plain(Sequenced):
    """Start the next game, withdraw typed-in dice, or claim from an opponent who is away."""

    kind: Literal["next_game", "correct_dice", "claim"]


Move = GiveLink | Throw | MakePlay | Resign | Answer | TakeBack | Plain
Action = Annotated[Sit | Recover | Rematch | Move, Field(discriminator="kind")]


def after_action(
    state: TableState, identity: bytes, action: Sit | Move, *, may_claim: bool
) -> TableState:
    """The table after an action. This checks who may act, and `MatchState` checks the rules."""
    if isinstance(action, Sit):
        return seating.sit(state, identity, action.seed, action.name, chained=action.chained)
    seats = _playing_seats(state, identity, action.sequence)
    if action.kind == "claim":
        if not (may_claim and (stake := stake_of(state, loser := 1 - seats[0]))):
            raise TavlaError.of("no_claim")
        return after_claim(state, loser, stake)
    if isinstance(action, GiveLink):
        state.match.require(Phase.OPENING, Phase.ROLL, Phase.NEXT_GAME)
        return state.with_link(seats, action.link, action.head)
    if isinstance(action, Throw):
        return _after_throw(state, seats, action)
    caused = _events(state, seats, action)
    if isinstance(action, MakePlay):
        state = state.with_link(seats, action.link, action.head)
    return state.after(*caused)


def match_for_help(state: TableState, identity: bytes, sequence: int) -> MatchState:
    """The match, if the visitor has a roll to play and may ask the engine about it."""
    seats = _playing_seats(state, identity, sequence)
    if not state.setup.allows_help:
        raise ForbiddenError.of("no_help")
    state.match.require(Phase.PLAY)
    _require_turn(state, seats)
    return state.match


def _playing_seats(state: TableState, identity: bytes, sequence: int) -> list[int]:
    seats = seating.own_seats(state, identity)
    state.require_sequence(sequence)
    if not state.both_seated:
        raise TavlaError.of("awaiting_players")
    return seats


def _events(
    state: TableState, seats: list[int], action: MakePlay | Resign | Answer | TakeBack | Plain
) -> list[events.Event]:
    match = state.match
    match action:
        case MakePlay():
            _require_turn(state, seats)
            play = match.position.parse_play(action.play, match.current_roll(), match.rules)
            return [events.Played(str(play), play)]
        case Resign():
            _require_seat(seats, action.player)
            resigned = events.Resigned(action.player, action.points)
            if state.setup.by_link and match.after(resigned).offer and _was_declined(state):
                raise TavlaError.of("offer_again")  # repeats would use the opponent's time
            return [resigned]
        case Answer():
            if match.offer:
                _require_turn(state, seats)
            return [events.ResignationAnswered(action.accept)]
        case TakeBack():
            if not state.setup.allows_help:
                raise ForbiddenError.of("no_help")
            match.require(Phase.ROLL, Phase.PLAY)
            _require_seat(seats, action.player)
            return [events.TakenBack(action.player)]
        case Plain():
            return [events.GameStarted()] if action.kind == "next_game" else _correct(state)


def _require_turn(state: TableState, seats: list[int]) -> None:
    if state.awaited is not None and state.awaited not in seats:
        raise ForbiddenError.of("not_your_turn")


def _require_seat(seats: list[int], player: int) -> None:
    if player not in seats:
        raise ForbiddenError.of("not_your_seat")


def _was_declined(state: TableState) -> bool:
    new_turn = events.Played | events.GameStarted
    this_turn = itertools.takewhile(lambda e: not isinstance(e, new_turn), reversed(state.events))
    return events.ResignationAnswered(accepted=False) in this_turn


def _after_throw(state: TableState, seats: list[int], action: Throw) -> TableState:
    if state.setup.typed_dice:
        if action.dice is None:
            raise TavlaError.of("dice_needed")
        return state.after(events.Thrown(parse_dice(action.dice)))
    if action.dice is not None:
        raise TavlaError.of("dice_not_typed")
    if state.match.phase is not Phase.OPENING:  # there either may ask, whoever owes a link
        _require_turn(state, seats)
    state.match.require(Phase.OPENING, Phase.ROLL)
    state = state.with_link(seats, action.link, action.head)
    # `throw` also serves to give a link, so a program may send it whenever it is awaited.
    may_throw = not state.owing and state.match.player in (None, *seats)
    return state.after(state.next_throw()) if may_throw else state


def _correct(state: TableState) -> list[events.Event]:
    match = state.match
    if not state.setup.typed_dice:
        raise TavlaError.of("dice_not_typed")
    if match.phase is Phase.PLAY and match.roll_reopened:
        # Withdrawing a reopened roll cancels one help, but the player asked for this take-back.
        return [events.Helped(), events.ThrowWithdrawn()]
    if match.phase is Phase.PLAY or not match.turns:
        return [events.ThrowWithdrawn()]
    return [events.TakenBack(match.turns[-1].player), events.ThrowWithdrawn()]
