"""Counts the finished matches, from their stored summaries."""

import json
from typing import Any, NamedTuple

from tavla.device.storage import Storage
from tavla.device.tables import store
from tavla.table.ladder import Finished, ladder_view, recent_wins
from tavla.table.schemas import LadderView, OpponentView
from tavla.table.state import TableState, is_shared_screen


class _Opponent(NamedTuple):
    """A computer's level, or at a shared screen the second seat's name and the first's."""

    level: int | None
    name: str
    first_name: str | None


async def results(storage: Storage) -> list[OpponentView]:
    """The finished matches by opponent: the levels, and then the pairs of people."""
    counted: dict[_Opponent, OpponentView] = {}
    for summary in await _finished(storage):
        own, seats = summary["you"][0], summary["setup"]["seats"]
        level, name = seats[1 - own]["level"], seats[1 - own]["name"]
        other = _Opponent(level, name, None if level else seats[own]["name"])
        row = counted.setdefault(other, _no_matches(other))
        row["won" if _is_won(summary) else "lost"] += 1
        row["assisted"] += summary["assisted"]
    order = sorted(counted, key=lambda one: (not one.level, one.level, one.name, one.first_name))
    return [counted[other] for other in order]


async def tally(storage: Storage, state: TableState) -> tuple[int, int]:
    """The matches that each seat has won against the other."""
    seats, wins = state.setup.seats, [0, 0]
    names = [seat.name for seat in seats]
    for row in await results(storage):
        if is_shared_screen(state.setup):
            pair = [row["first_name"], row["name"]]
            own = 0 if pair == names else 1 if pair == names[::-1] else None
        else:
            levels = [seat.level for seat in seats]
            own = levels.index(None) if row["level"] and row["level"] in levels else None
        if own is not None:
            wins[own] += row["won"]
            wins[1 - own] += row["lost"]
    return wins[0], wins[1]


async def ladder(storage: Storage) -> LadderView:
    """The record at each level, and whether she is ready for the next."""
    matches = []
    for summary in sorted(await _finished(storage), key=lambda one: -one["updated_at"]):
        setup = summary["setup"]
        if level := setup["seats"][1 - summary["you"][0]]["level"]:
            terms = setup["typed_dice"], setup["start"], setup["start_score"]
            matches.append(Finished(summary["id"], level, _is_won(summary), *terms))
    taken_back = {one for one in recent_wins(matches) if await store.has_take_back(storage, one)}
    return ladder_view(matches, taken_back)


def _is_won(summary: Any) -> bool:
    own = summary["you"][0]
    return bool(summary["score"][own] > summary["score"][1 - own])


async def _finished(storage: Storage) -> list[Any]:
    summaries = map(json.loads, (await storage.read("summary/")).values())
    return [summary for summary in summaries if summary["finished"]]


def _no_matches(other: _Opponent) -> OpponentView:
    level, name, first_name = other
    return OpponentView(
        name=name,
        level=level,
        first_name=first_name,
        deleted=False,
        bot=False,
        won=0,
        lost=0,
        assisted=0,
    )
