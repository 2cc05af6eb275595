"""The result of a query, gathered from the records of a few matches at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tavla.rules.position import Position
from tavla.study.records import FIELDS, WIDTH, Part
from tavla.study.schemas.search import Query
from tavla.study.search.filters import RECORD, Table, passing
from tavla.study.search.likeness import LEAST_LIKENESS, MOST_ALIKE, Likeness


class Hit(NamedTuple):
    """A decision that a query has found."""

    match: int
    game: int
    turn: int
    opponent: int
    own_needs: int
    other_needs: int
    loss: float
    likeness: float


_COPIED = [name for name in Hit._fields if name in FIELDS]
_HIT = np.dtype(
    [
        (name, RECORD[name] if name in _COPIED else kind)
        for name, kind in Hit.__annotations__.items()
    ]
)


class Ranking:
    """It keeps the first `wanted` hits and the figures of all, so its memory does not grow."""

    def __init__(self, query: Query, wanted: int) -> None:
        self._query, self._like = (
            query,
            Likeness(Position.from_id(query.like)) if query.like else None,
        )
        self._order, self._wanted = query.order or ("likeness" if self._like else "loss"), wanted
        self._kept, self._total, self._loss = np.empty(0, _HIT), 0, 0.0

    def add(self, parts: Sequence[Part]) -> None:
        """Search some more matches."""
        hits = self._hits(parts)
        self._total += len(hits)
        self._loss += float(hits["loss"].sum())
        order, count = ("likeness", MOST_ALIKE) if self._like else (self._order, self._wanted)
        self._kept = _first(np.concatenate([self._kept, hits]), order, count)

    def result(self, offset: int) -> tuple[list[Hit], int, float]:
        """The wanted hits from `offset` on, how many there are in all, and what they all lost."""
        kept = self._kept
        first = _first(kept, self._order, self._wanted)
        ordered = first[np.lexsort(_keys(first, self._order)[::-1])]
        figures = (
            (len(kept), float(kept["loss"].sum())) if self._like else (self._total, self._loss)
        )
        return [Hit(*hit) for hit in ordered[offset:].tolist()], *figures

    def _hits(self, parts: Sequence[Part]) -> Table:
        records = np.frombuffer(b"".join(part.records for part in parts), RECORD)
        counts = [len(part.records) // WIDTH for part in parts]
        matches = np.repeat(np.array([part.match for part in parts], np.int64), counts)
        passes = passing(records, self._query)
        if self._query.opponent is not None:
            wanted = [part.match << 16 | one for part in parts for one in part.opponents]
            passes &= np.isin(matches << 16 | records["opponent"], wanted)
        found, alike = np.flatnonzero(passes), np.ones(1)
        if self._like:
            is_full = len(self._kept) == MOST_ALIKE
            least = float(self._kept["likeness"].min()) if is_full else LEAST_LIKENESS
            found, alike = self._like.among(records, passes, least)
        hits = np.empty(len(found), _HIT)
        hits["match"], hits["likeness"] = matches[found], alike
        for name in _COPIED:
            hits[name] = records[name][found]
        return hits


def _keys(hits: Table, order: str) -> list[Table]:
    """What to sort by, the weightiest first. No two hits are equal, so no pages overlap."""
    by_date = (hits["match"] << 32) - (hits["game"].astype(np.int64) << 16) - hits["turn"]
    return [by_date] if order == "date" else [-hits[order], by_date]


def _first(hits: Table, order: str, count: int) -> Table:
    """So many hits from the start of an order, unsorted."""
    if not 0 < count < len(hits):
        return hits[:count]
    keys = _keys(hits, order)
    near = np.flatnonzero(keys[0] <= np.partition(keys[0], count - 1)[count - 1])
    if len(near) > count:  # some are tied for the last place
        near = near[np.lexsort([key[near] for key in reversed(keys)])[:count]]
    return hits[near]
