"""Taking a seat, moving it to another device, and giving it up."""

from dataclasses import replace

from tavla.rules.errors import TavlaError
from tavla.rules.state import PLAYERS, Phase
from tavla.server.errors import ForbiddenError
from tavla.server.tables.model.state import Holder, Ledger
from tavla.server.web.auth import hashed


def own_seats(ledger: Ledger, visitor: bytes) -> list[int]:
    """The visitor's seats; one who has none is refused."""
    if seats := ledger.seats_of(visitor):
        return seats
    raise ForbiddenError.of("not_seated")


def sit(ledger: Ledger, visitor: bytes, seed: str, name: str | None) -> Ledger:
    """Add a seed to the visitor's seats, or to the open one, which is then theirs."""
    seats = ledger.seats_of(visitor) or [seat for seat in PLAYERS if ledger.is_open(seat)]
    if not seats:
        raise ForbiddenError.of("seat_taken")
    if ledger.holders[seats[0]].seed is not None:
        raise TavlaError.of("already_seated")
    if name is not None:
        named = list(ledger.setup.seats)
        named[seats[0]] = named[seats[0]].model_copy(update={"name": name})
        ledger = replace(ledger, setup=ledger.setup.model_copy(update={"seats": tuple(named)}))
    return ledger.with_holder(seats, token_hash=visitor, seed=seed)


def offer_recovery(ledger: Ledger, visitor: bytes, code: str) -> Ledger:
    """Let a code move the visitor's seats. It takes the place of an earlier one."""
    return ledger.with_holder(own_seats(ledger, visitor), recovery_hash=hashed(code))


def recover(ledger: Ledger, visitor: bytes, code: str) -> Ledger:
    """Move the seats that a code stands for to this visitor."""
    seats = [seat for seat in PLAYERS if ledger.holders[seat].recovery_hash == hashed(code)]
    if not seats:
        raise ForbiddenError.of("recovery_code")
    if ledger.seats_of(visitor):
        raise TavlaError.of("already_seated")
    return ledger.with_holder(seats, token_hash=visitor, recovery_hash=None)


def leave(ledger: Ledger, visitor: bytes) -> Ledger:
    """Give up the visitor's seats for good. Nobody else can take them."""
    seats = own_seats(ledger, visitor)
    return ledger.with_holder(seats, token_hash=None, recovery_hash=None, gone=True)


def rematch_of(ledger: Ledger, visitor: bytes) -> Ledger:
    """A new table with new dice, whose seats are kept for the same players."""
    own_seats(ledger, visitor)
    ledger.match.require(Phase.OVER)
    if any(holder.gone for holder in ledger.holders):
        raise TavlaError.of("opponent_gone")
    fresh = Ledger.new(ledger.setup, visitor)
    holders = zip(ledger.holders, fresh.holders, strict=True)
    return replace(
        fresh, holders=tuple(Holder(old.token_hash, seed=new.seed) for old, new in holders)
    )
