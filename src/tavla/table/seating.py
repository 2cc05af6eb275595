"""Taking a seat, moving it to another device, and a rematch's seats."""

import re
from dataclasses import replace

from tavla.api.credentials import hashed
from tavla.api.errors import ConflictError, ForbiddenError
from tavla.formats.record import HASH_PATTERN
from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS, Phase
from tavla.table.chains import Chain
from tavla.table.state import SeatHolder, TableState, is_shared_screen


def own_seats(state: TableState, identity: bytes) -> list[int]:
    """The visitor's seats. A visitor without one is refused, and so is a barred one."""
    if not (seats := state.seats_of(identity)):
        raise ForbiddenError.of("not_seated")
    if state.holders[seats[0]].barred:
        raise ForbiddenError.of("barred")
    return seats


def sit(
    state: TableState, identity: bytes, seed: str, name: str | None, *, chained: bool
) -> TableState:
    """Store the visitor's seed and name. A visitor without a seat takes the open one."""
    if chained and not re.fullmatch(HASH_PATTERN, seed):
        raise TavlaError.of("no_head")
    seats = state.seats_of(identity) or [seat for seat in PLAYERS if state.is_open(seat)]
    if not seats:
        raise ForbiddenError.of("seat_taken")
    if state.holders[seats[0]].seed is not None:
        raise TavlaError.of("already_seated")
    if name is not None and state.holders[seats[0]].player_id is None:
        state = state.with_name(seats[0], name)
    if chained:
        state = replace(state, chains=state.chains.with_chain(seats, Chain.beginning(seed, 0)))
    return state.with_holder(seats, identity=identity, seed=seed)


def offer_recovery(state: TableState, identity: bytes, code: str) -> TableState:
    """Store a recovery code for a nameless visitor's seats, in the place of any earlier one."""
    if state.holders[(seats := own_seats(state, identity))[0]].player_id:
        raise ConflictError.of("player_seat")
    return state.with_holder(seats, recovery_hash=hashed(code))


def recover(state: TableState, identity: bytes, code: str) -> TableState:
    """Move the seats that a code stands for to this visitor."""
    seats = [seat for seat in PLAYERS if state.holders[seat].recovery_hash == hashed(code)]
    if not seats:
        raise ForbiddenError.of("recovery_code")
    if state.seats_of(identity):
        raise TavlaError.of("already_seated")
    return state.with_holder(seats, identity=identity, recovery_hash=None)


def hand_over(state: TableState, former: bytes | None, identity: bytes) -> TableState:
    """Move any seats that a nameless visitor has to one who has none."""
    seats = [seat for seat in state.seats_of(former) if not state.holders[seat].player_id]
    if seats and not state.seats_of(identity):
        return state.with_holder(seats, identity=identity, recovery_hash=None)
    return state


def with_player(state: TableState, seat: int, player_id: str, name: str) -> TableState:
    """Make a seat a player's. Against the computer, one that had no name stays without."""
    setup = state.setup
    if setup.by_link or (setup.seats[seat].name and not is_shared_screen(setup)):
        state = state.with_name(seat, name)
    return state.with_holder([seat], player_id=player_id, recovery_hash=None)


def rematch_of(state: TableState, identity: bytes) -> TableState:
    """A new table with new dice, whose seats are kept for the same players."""
    own_seats(state, identity)
    state.match.require(Phase.OVER)
    if any(holder.is_out for holder in state.holders):
        raise TavlaError.of("opponent_gone")
    fresh = TableState.new(state.setup, identity)
    holders = zip(state.holders, fresh.holders, strict=True)
    kept = (
        SeatHolder(old.identity, seed=new.seed, player_id=old.player_id) for old, new in holders
    )
    return replace(
        fresh,
        holders=tuple(kept),
        rated=state.rated and not state.in_tournament,
        listed=state.listed,
        first_match=state.first_match or state.id,
    )
