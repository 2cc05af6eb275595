"""Finished matches against the computer, stored on a server or on a device."""

import itertools
from dataclasses import replace

from tavla.api.credentials import hashed
from tavla.device.core import IDENTITY
from tavla.device.tables.service import Tables
from tavla.device.tables.store import save
from tavla.rules.events import Helped, Played, Resigned, TakenBack, Thrown
from tavla.rules.state import Phase
from tavla.server.tables.store import Change, TableStore
from tavla.table import seating
from tavla.table.state import TableState

from support.server import against, setup_of


def _new(identity, level, *, seat=0, **setup):
    seats = against(level)[:: -1 if seat else 1]
    state = TableState.new(setup_of(seats, **{"length": 1} | setup), identity)
    return state if state.both_seated else seating.sit(state, identity, "", None, chained=False)


def _events(state, *, won, hinted, taken_back):
    """It is resigned at its first roll."""
    while state.match.phase is not Phase.PLAY:
        yield (throw := state.next_throw() if state.secret else Thrown((2, 1)))
        state = state.after(throw)
    match, seat = state.match, int(bool(state.setup.seats[0].level))
    if hinted:
        yield Helped()
    if taken_back:
        yield Played(str(match.position.legal_plays(match.roll)[0]))
        yield TakenBack(match.player)
    yield Resigned(1 - seat if won else seat, 2)


def _changes(identity, level, *, won=True, hinted=False, taken_back=False, **setup):
    """A new table, and its state after each event."""
    yield (state := _new(identity, level, **setup))
    for event in _events(state, won=won, hinted=hinted, taken_back=taken_back):
        yield (state := replace(state.after(event), revision=state.revision + 1))


def finish_on_server(client, level, **how):
    """Returns the table's ID."""
    store, states = (
        TableStore(client.server.stored),
        [*_changes(hashed(client.token), level, **how)],
    )
    store.create(states[0])
    for before, after in itertools.pairwise(states):
        store.save([Change(before, after)])
    return states[0].id


async def finish_on_device(tab, level, **how):
    stored = None
    for state in _changes(IDENTITY, level, **how):
        stored = await save(tab, stored, state, tab.device.part(Tables).view(state))
