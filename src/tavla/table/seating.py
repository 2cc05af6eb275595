"""Taking a seat, moving it to another device, and giving it up."""

import re
from dataclasses import replace

from tavla.api.credentials import hashed
from tavla.api.errors import ForbiddenError
from tavla.formats.record import HASH_PATTERN
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS, Phase
from tavla.table.chains import Chain
from tavla.table.state import SeatHolder, TableState


def own_seats(state: TableState, visitor: bytes) -> list[int]:
    """The visitor's seats. A visitor without one is refused."""
    if seats := state.seats_of(visitor):
        return seats
    raise ForbiddenError.of("not_seated")


def sit(
    state: TableState, visitor: bytes, seed: str, name: str | None, *, chained: bool
) -> TableState:
    """Store the visitor's seed and name. A visitor without a seat takes the open one."""
    if chained and not re.fullmatch(HASH_PATTERN, seed):
        raise TavlaError.of("no_head")
    seats = state.seats_of(visitor) or [seat for seat in PLAYERS if state.is_open(seat)]
    if not seats:
        raise ForbiddenError.of("seat_taken")
    if state.holders[seats[0]].seed is not None:
        raise TavlaError.of("already_seated")
    if name is not None and state.holders[seats[0]].player_id is None:
        named = list(state.setup.seats)
        named[seats[0]] = replace(named[seats[0]], name=name)
        state = replace(state, setup=replace(state.setup, seats=(named[0], named[1])))
    if chained:
        state = replace(state, chains=state.chains.with_chain(seats, Chain.beginning(seed, 0)))
    return state.with_holder(seats, identity=visitor, seed=seed)


def offer_recovery(state: TableState, visitor: bytes, code: str) -> TableState:
    """Store a recovery code for the visitor's seats, in the place of any earlier one."""
    return state.with_holder(own_seats(state, visitor), recovery_hash=hashed(code))


def recover(state: TableState, visitor: bytes, code: str) -> TableState:
    """Move the seats that a code stands for to this visitor."""
    seats = [seat for seat in PLAYERS if state.holders[seat].recovery_hash == hashed(code)]
    if not seats:
        raise ForbiddenError.of("recovery_code")
    if state.seats_of(visitor):
        raise TavlaError.of("already_seated")
    return state.with_holder(seats, identity=visitor, recovery_hash=None)


def hand_over(state: TableState, former: bytes | None, visitor: bytes) -> TableState:
    """Move any seats that one token has to a visitor who has none."""
    if (seats := state.seats_of(former)) and not state.seats_of(visitor):
        return state.with_holder(seats, identity=visitor, recovery_hash=None)
    return state


def leave(state: TableState, visitor: bytes) -> TableState:
    """Give up the visitor's seats for good. Nobody else can take them."""
    seats = own_seats(state, visitor)
    return state.with_holder(seats, identity=None, recovery_hash=None, gone=True)


def rematch_of(state: TableState, visitor: bytes) -> TableState:
    """A new table with new dice, whose seats are kept for the same players."""
    own_seats(state, visitor)
    state.match.require(Phase.OVER)
    if any(holder.gone for holder in state.holders):
        raise TavlaError.of("opponent_gone")
    fresh = TableState.new(state.setup, visitor)
    holders = zip(state.holders, fresh.holders, strict=True)
    kept = (
        SeatHolder(old.identity, seed=new.seed, player_id=old.player_id) for old, new in holders
    )
    return replace(
        fresh,
        holders=tuple(kept),
        rated=state.rated,
        listed=state.listed,
        first_match=state.first_match or state.id,
    )
