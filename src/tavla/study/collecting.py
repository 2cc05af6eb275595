"""Keeps a search's result as a collection."""

import functools
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.study.schemas.collections import Collecting, CollectionHead
from tavla.study.search.searcher import Searcher
from tavla.study.store import collections
from tavla.study.store.judged import Place, judged_at

_PLACES_AT_ONCE = 25  # other work goes on between two reads


async def collect(searcher: Searcher, asked: Collecting) -> CollectionHead:
    """The collection of a query's first decisions. Asking twice makes one."""
    student, rows = searcher.student, dict[Place, dict[str, Any]]()
    places = await searcher.places(asked.query, asked.limit)
    await student.read(
        lambda c: collections.refuse_early(c, student.identity, asked.name, len(places))
    )
    by_game = sorted(places)
    for start in range(0, len(places), _PLACES_AT_ONCE):
        some = by_game[start : start + _PLACES_AT_ONCE]
        async with searcher.turn:
            rows |= await student.read(functools.partial(_rows_at, places=some))
    kept = [rows[place] for place in places if place in rows]
    async with searcher.turn:
        return await student.write(
            lambda c: collections.add(c, student.identity, asked.name, kept, student.now())
        )


def _rows_at(connection: sa.Connection, places: Sequence[Place]) -> dict[Place, dict[str, Any]]:
    return {place: collections.row_of(one) for place, one in judged_at(connection, places).items()}
