"""Converts between a `TableState` and its rows in `tables`, `seats`, `events` and `results`.

A field of `Setup`, `Seat` or `SeatHolder` is stored in the column of its own name, unless this
module says otherwise.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from tavla.formats.setup import Seat, Setup
from tavla.rules.state import MARS_POINTS, PLAYERS
from tavla.table.chains import Chain, Chains
from tavla.table.clock import Time
from tavla.table.history import replayed, stored_events
from tavla.table.state import SeatHolder, Summary, TableState, is_shared_screen

Row = Mapping[Any, Any]
EITHER = 2  # in the column `awaited`

_SETUP = TypeAdapter(Setup)


def new_table_row(state: TableState) -> Row:
    """The row of a table that has no events yet."""
    return {
        "id": state.id,
        "created_at": state.created_at,
        "dice_secret": state.secret,
        "dice_source": "typed" if state.setup.typed_dice else "chained",
        "rated": state.rated,
        "in_tournament": state.in_tournament,
        "listed": state.listed,
        "first_match": state.first_match,
        **_setup_columns(state.setup),
        **changing_columns(state),
    }


def changing_columns(state: TableState) -> Row:
    """The columns of a table's row that each change writes."""
    first, second = state.match.score
    return {
        "revision": state.revision,
        "sequence": len(state.events),
        "chains": state.chains.seats,
        "clock": state.clock,
        "clock_started": state.game_begun,
        "rematch_id": state.rematch,
        "updated_at": state.played_at,
        "score_0": first,
        "score_1": second,
        "assisted": state.match.assisted,
        "awaited": EITHER if state.awaited is None else state.awaited,
        "awaits_link": state.awaits_link,
    }


def seat_columns(state: TableState) -> list[Row]:
    """Each seat's row, without its key, and without what its player's row has."""
    found: list[Row] = []
    for seat, holder in zip(state.setup.seats, state.holders, strict=True):
        row = dataclasses.asdict(seat) | holder._asdict()
        del row["barred"], row["deleted"], row["bot"]
        if holder.player_id and seat.name and not is_shared_screen(state.setup):
            row["name"] = None
        found.append(row)
    return found


def event_rows(state: TableState, first: int) -> list[Row]:
    """The rows of the events from number `first` on."""
    return [
        {"table_id": state.id, "sequence": n, "at": state.played_at}
        | {"kind": data.pop("kind"), "data": data}
        for n, data in enumerate(stored_events(state, first), start=first)
    ]


def result_row(state: TableState) -> Row:
    """The row of a match that is over. A forfeit's two points are no mars."""
    games = state.match.results
    row = {"table_id": state.id, "finished_at": state.played_at, "winner": games[-1].winner}
    for seat in PLAYERS:
        won = [game for game in games if game.winner == seat]
        row[f"games_{seat}"] = len(won)
        row[f"marses_{seat}"] = sum(g.points == MARS_POINTS and not g.forfeit for g in won)
        row[f"player_{seat}"] = state.holders[seat].player_id if state.listed else None
    return row | {"rated": state.rated}


def read_state(
    table: Row, seats: Sequence[Row], events: Sequence[Row], known: TableState | None
) -> TableState:
    """Replay a table. `events` follow those of `known`. Damage is a ValueError or a TypeError."""
    earlier = known.events if known else ()
    if [row["sequence"] for row in events] != list(range(len(earlier), table["sequence"])):
        found = len(earlier) + len(events)
        raise ValueError(f"{found} of its {table['sequence']} events are there")
    setup = _read_setup(table, seats)
    chains = tuple(own and Chain(*own) for own in table["chains"] or (None, None))
    state = TableState(
        id=table["id"],
        created_at=table["created_at"],
        played_at=table["updated_at"],
        setup=setup,
        holders=_read_holders(seats),
        secret=table["dice_secret"],
        match=known.match if known else setup.first_state(),
        clock=table["clock"] and tuple(Time(*own) for own in table["clock"]),
        events=earlier,
        chains=dataclasses.replace(known.chains if known else Chains(), seats=chains),
        seeded=table["dice_source"] == "seeded",
        game_begun=table["clock_started"],
        last_game=known.last_game if known else None,
        elapsed=table["elapsed"] if table["elapsed_revision"] == table["revision"] else 0,
        rated=table["rated"],
        in_tournament=table["in_tournament"],
        dropped=table["dropped"],
        listed=table["listed"],
        rematch=table["rematch_id"],
        first_match=table["first_match"],
        revision=table["revision"],
    )
    return replayed(state, ({"kind": row["kind"], **row["data"]} for row in events))


def read_summary(table: Row, seats: Sequence[Row]) -> Summary:
    """A table's summary, which needs no events."""
    return Summary(
        id=table["id"],
        setup=_read_setup(table, seats),
        holders=_read_holders(seats),
        score=(table["score_0"], table["score_1"]),
        assisted=table["assisted"],
        updated_at=table["updated_at"],
        awaited=[seat for seat in PLAYERS if table["awaited"] in (seat, EITHER)],
        awaits_link=table["awaits_link"],
        game_begun=table["clock_started"],
        rated=table["rated"],
        in_tournament=table["in_tournament"] and not table["dropped"],
    )


def _setup_columns(setup: Setup) -> Row:
    fields = dataclasses.asdict(setup)
    del fields["seats"], fields["typed_dice"]
    clock = fields.pop("clock") or {}
    return {
        "start_position": fields.pop("start"),
        "clock_delay": clock.get("delay"),
        "clock_reserve": clock.get("reserve"),
        **fields,
    }


def _read_setup(table: Row, seats: Sequence[Row]) -> Setup:
    clock = {"delay": table["clock_delay"], "reserve": table["clock_reserve"]}
    columns = {
        **table,
        "seats": [_only_fields(Seat, seat) for seat in seats],
        "start": table["start_position"],
        "typed_dice": table["dice_source"] == "typed",
        "clock": None if clock["reserve"] is None else clock,
    }
    return _SETUP.validate_python(_only_fields(Setup, columns))


def _read_holders(seats: Sequence[Row]) -> tuple[SeatHolder, ...]:
    return tuple(SeatHolder(*(seat[name] for name in SeatHolder._fields)) for seat in seats)


def _only_fields(kind: type[Seat | Setup], row: Row) -> Row:
    return {field.name: row[field.name] for field in dataclasses.fields(kind)}
