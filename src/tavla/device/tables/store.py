"""A table's keys in the storage. A change adds its events, and replaces the head.

The page reads `view/` and `summary/` by itself, so that it need not wait for Python.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter
from pydantic_core import to_json

from tavla.api.errors import DamagedTableError, UnknownTableError
from tavla.device.core import IDENTITY
from tavla.device.storage import FORMAT, Storage, Value, text_at
from tavla.formats.saving import match_text
from tavla.formats.setup import Setup
from tavla.rules.state import Phase
from tavla.table.chains import Chain, Chains
from tavla.table.history import replayed, stored_events
from tavla.table.schemas import TableView
from tavla.table.state import SeatHolder, TableState
from tavla.table.views import summary_view

_PLACES = ("view", "summary", "unreviewed", "unsent")  # each has one key for a table


class Stored(NamedTuple):
    """A table, and the text of the head with which it is stored."""

    state: TableState
    head: str


@dataclass(frozen=True)
class _Head:
    """All that is stored about a table besides its events."""

    revision: int
    sequence: int
    created_at: float
    played_at: float
    setup: Setup
    seeds: tuple[str | None, str | None]
    secret: str | None
    chains: tuple[Chain | None, ...]
    game_begun: bool
    rematch: str | None
    first_match: str | None


_HEAD = TypeAdapter(_Head)


async def load(storage: Storage, table_id: str, known: Stored | None = None) -> Stored:
    """A table as it is stored now. It is not replayed if that is as `known`."""
    if known and await text_at(storage, head_key(table_id)) == known.head:
        return known
    return read_table(table_id, await storage.read(f"table/{table_id}/"))


def read_table(table_id: str, entries: Mapping[str, Value]) -> Stored:
    """Replay a table from the entries under `table/ID/`."""
    if not isinstance(text := entries.get(head_key(table_id)), str):
        raise UnknownTableError.of("unknown_table")
    try:
        head = _HEAD.validate_json(text)
        events = [json.loads(entries[event_key(table_id, n)]) for n in range(head.sequence)]
        return Stored(replayed(_without_events(table_id, head), events), text)
    except (ValueError, TypeError, KeyError) as error:
        raise DamagedTableError.of("damaged_table", table=table_id, reason=str(error)) from error


async def save(
    storage: Storage, before: Stored | None, state: TableState, view: TableView
) -> Stored:
    """Store a new or changed table, unless another tab has changed it since `before`."""
    first = len(before.state.events) if before else 0
    changes = {
        event_key(state.id, number): json.dumps(event, separators=(",", ":"))
        for number, event in enumerate(stored_events(state, first), start=first)
    }
    changes |= beside_events(state, view)
    if state.match.phase is Phase.OVER and first < len(state.events):
        changes[f"unreviewed/{state.id}"] = ""
        if await text_at(storage, "club") is not None:
            changes[f"unsent/{state.id}"] = match_text(state.record(), ".json")
    await storage.write(changes, {head_key(state.id): before.head if before else None})
    return Stored(state, changes[head_key(state.id)])


def beside_events(state: TableState, view: TableView) -> dict[str, str]:
    """The entries that each change of a table replaces."""
    return {
        "format": str(FORMAT),
        head_key(state.id): _HEAD.dump_json(_head_of(state)).decode(),
        f"view/{state.id}": to_json(view).decode(),
        f"summary/{state.id}": to_json(summary_view(state.summary(), IDENTITY)).decode(),
    }


async def delete(storage: Storage, table_id: str) -> None:
    """Delete a table, also a damaged one. The study then deletes its review."""
    entries = await storage.read(f"table/{table_id}/")
    if not isinstance(head := entries.get(head_key(table_id)), str):
        raise UnknownTableError.of("unknown_table")
    gone = dict.fromkeys([*entries, *(f"{place}/{table_id}" for place in _PLACES)])
    await storage.write({**gone, f"deleted/{table_id}": ""}, {head_key(table_id): head})


async def has_take_back(storage: Storage, table_id: str) -> bool:
    """Whether a play was taken back. Nothing is replayed, so a damaged event does no harm."""
    entries = await storage.read(f"table/{table_id}/")
    return any('"kind":"taken_back"' in str(event) for event in entries.values())


def head_key(table_id: str) -> str:
    """The key that each change of a table replaces."""
    return f"table/{table_id}/head"


def event_key(table_id: str, number: int) -> str:
    """The key of one of a table's events."""
    return f"table/{table_id}/{number:06}"


def _head_of(state: TableState) -> _Head:
    return _Head(
        revision=state.revision,
        sequence=len(state.events),
        created_at=state.created_at,
        played_at=state.played_at,
        setup=state.setup,
        seeds=state.seeds,
        secret=state.secret.hex() if state.secret else None,
        chains=state.chains.seats,
        game_begun=state.game_begun,
        rematch=state.rematch,
        first_match=state.first_match,
    )


def _without_events(table_id: str, head: _Head) -> TableState:
    seats = zip(head.setup.seats, head.seeds, strict=True)
    return TableState(
        id=table_id,
        created_at=head.created_at,
        played_at=head.played_at,
        setup=head.setup,
        holders=tuple(SeatHolder(None if s.level else IDENTITY, seed=seed) for s, seed in seats),
        secret=bytes.fromhex(head.secret) if head.secret else None,
        match=head.setup.first_state(),
        clock=None,
        chains=Chains(head.chains),
        game_begun=head.game_begun,
        rematch=head.rematch,
        first_match=head.first_match,
        revision=head.revision,
    )
