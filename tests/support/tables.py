"""Tables whose players have sat down as browsers do, and whose first rolls a test chooses."""

import functools
import hashlib
import itertools
from dataclasses import replace

from tavla.formats.proof import commitment_to, next_dice
from tavla.rules.dice import parse_roll
from tavla.rules.state import PLAYERS
from tavla.table import seating

from support.chains import Chain

SEAT_KEYS = {}
"""By a visitor's token hash and a table's ID, the key that her browser needs there."""


@functools.cache
def _chains_that_throw(secret, owners, match, rolls):
    """A chain for each seat's owner, or None, with which the first rolls are these."""
    commitment, varied = commitment_to(secret), max(owners, key=bool)
    fixed = Chain("ff", commitment)

    def chains_for(number):
        tried = Chain(f"{number:032x}", commitment)
        return [owner and (tried if owner == varied else fixed) for owner in owners]

    def throw(chains, number):
        seeds = tuple(chain.head if chain else "" for chain in chains)
        links = tuple(chain and chain.link(number) for chain in chains)
        return parse_roll(next_dice(secret, seeds, links, replace(match, throws=number)))

    candidates = map(chains_for, itertools.count())
    return next(c for c in candidates if all(throw(c, n) == roll for n, roll in enumerate(rolls)))


def seated(state, rolls=(), secret=b""):
    """The table once its players have sat down, and have given the links that need no press."""
    if state.setup.typed_dice:
        return state
    state = replace(state, secret=hashlib.sha256(secret).digest())
    holders = [holder.identity for holder in state.holders]
    owners = tuple(holder and holders.index(holder) + 1 for holder in holders)
    chains = _chains_that_throw(state.secret, owners, state.match, tuple(rolls))
    for holder, chain in {h: c for h, c in zip(holders, chains, strict=True) if h}.items():
        state = seating.sit(state, holder, chain.head, None, chained=True)
        SEAT_KEYS.setdefault(holder, {})[state.id] = chain.key
    for seat in PLAYERS:
        is_alone = state.match.player is None and not state.setup.by_link
        if (
            chains[seat]
            and not is_alone
            and state.match.player not in state.seats_of(holders[seat])
        ):
            state = state.with_link([seat], chains[seat].link(0), None)
    return state
