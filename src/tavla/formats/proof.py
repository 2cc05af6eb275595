"""Dice that can be checked: how they follow from a secret and two seeds, and the check."""

import hashlib
import hmac

from tavla.formats.record import Record
from tavla.rules.dice import DiceSource, keyed_dice, parse_dice
from tavla.rules.errors import TavlaError
from tavla.rules.events import Thrown
from tavla.rules.state import MatchState, Phase


class NoProofError(TavlaError):
    """A record has nothing to check its dice against."""


class FailedProofError(TavlaError):
    """A record's dice are not those that it proves."""


def commitment_to(secret: bytes) -> str:
    """The hash that is published before the players add their seeds."""
    return hashlib.sha256(secret).hexdigest()


def seeded_dice(secret: bytes, seeds: tuple[str | None, str | None]) -> DiceSource:
    """The dice of a table."""
    return keyed_dice(hmac.digest(secret, ":".join(s or "" for s in seeds).encode(), "sha256"))


def verify(record: Record) -> int:
    """Replay a record on the dice that it proves, and count its throws."""
    if record.proof is None:
        raise NoProofError("the dice were typed in, or were not thrown by a server")
    commitment, seeds, secret = record.proof
    if secret is None:
        raise NoProofError("the match is unfinished, and its secret is revealed at the end")
    if commitment_to(bytes.fromhex(secret)) != commitment:
        raise FailedProofError("the secret does not have the published hash")
    if any(seat.level and seed for seat, seed in zip(record.setup.seats, seeds, strict=True)):
        raise FailedProofError("the computer has a seed, which the server could have chosen")
    dice, state = seeded_dice(bytes.fromhex(secret), seeds), record.setup.first_state()
    for number, event in enumerate(record.events, start=1):
        if isinstance(event, Thrown) and event.dice != (fair := parse_dice(dice(state.throws))):
            found, due = (f"{first}-{second}" for first, second in (event.dice, fair))
            throw = f"throw {state.throws} (event {number}, {_whose(record, state)})"
            raise FailedProofError(f"{throw} is {found}, but the secret gives {due}")
        try:
            state = state.after(event)
        except TavlaError as error:
            raise FailedProofError(f"event {number} breaks the rules: {error}") from error
    if state.phase is not Phase.OVER:
        raise NoProofError("the match is unfinished, although its secret is known")
    return state.throws


def _whose(record: Record, state: MatchState) -> str:
    if state.player is None:
        return "the opening throw"
    name = record.setup.seats[state.player].name
    return f"game {state.game}, {repr(name) if name else f'player {state.player + 1}'}"
