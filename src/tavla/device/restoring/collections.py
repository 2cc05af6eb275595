"""Merges collections. Their reviews may be gone, so each decision is checked by itself."""

import itertools
from collections.abc import Mapping
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import BaseModel, Field, Json

from tavla.device.backup_file import Item
from tavla.device.core import IDENTITY, Device
from tavla.device.restoring.checked import Date, DecisionKey
from tavla.device.study.documents import rows_in
from tavla.study.decisions import Decision
from tavla.study.packing import check_verdict, unpack_verdict
from tavla.study.schemas.collections import MOST_POSITIONS, Name, Number
from tavla.study.schemas.progress import Index
from tavla.study.store.collections import row_of
from tavla.study.store.judged import JudgedDecision
from tavla.study.store.schema import collected, collections, reviews

_ROWS_AT_ONCE = 10


class _Head(BaseModel):
    id: Annotated[str, Field(pattern=r"^[0-9a-f]{1,40}$")]
    name: Name | None
    created_at: Date


class _Position(BaseModel):
    number: Number
    decision: DecisionKey
    played_at: Date
    review_id: str | None
    game: Index | None
    turn: Index | None
    judged: Json[Any]

    def row(self) -> dict[str, Any]:
        """Made anew. Unless the verdict is of this decision's legal plays, it is a ValueError."""
        check_verdict(self.judged)
        decision, verdict = Decision.from_key(self.decision), unpack_verdict(self.judged)
        turn, plays = verdict.turn, {entry.play for entry in verdict.comparison.ranked}
        is_same = turn.player in (0, 1) and (turn.position, turn.roll) == decision[:2]
        if not (is_same and plays <= {*turn.position.legal_plays(turn.roll, decision.rules)}):
            raise ValueError(self.decision)
        place = None
        if self.review_id and self.game is not None and self.turn is not None:
            place = self.review_id, self.game, self.turn
        return row_of(JudgedDecision(decision, verdict, self.played_at, place))


class Collections:
    """A collection that is damaged anywhere is left out whole."""

    def __init__(self, device: Device) -> None:
        self._give_way = device.give_way
        self._saved: list[tuple[_Head, dict[int, dict[str, Any]]]] = []

    async def take(self, item: Item) -> None:
        """Check a collection, and keep it."""
        document, rows = item.texts[item.key], {}
        (head,) = map(_Head.model_validate, rows_in(document, "collections"))
        found = itertools.islice(rows_in(document, "collected"), MOST_POSITIONS)
        for position in map(_Position.model_validate, found):
            rows[position.number] = position.row()
            if len(rows) % _ROWS_AT_ONCE == 0:
                await self._give_way()
        self._saved.append((head, rows))

    async def merge(self, connection: sa.Connection, ids: Mapping[str, str]) -> int:
        """Count the named ones that are new or get more positions. Her own names for them stay.

        `ids` has the reviews' IDs on this device.
        """
        count = 0
        for head, rows in self._saved:
            own = connection.execute(collections.select().filter_by(id=head.id)).first()
            if own is None:
                connection.execute(collections.insert(), head.model_dump() | {"identity": IDENTITY})
            elif own.name is None and head.name:
                connection.execute(collections.update().filter_by(id=head.id), {"name": head.name})
            has_grown = _merge_positions(connection, head.id, rows, ids)
            count += bool(head.name) and (has_grown or own is None or own.name is None)
            await self._give_way()
        return count


def _merge_positions(
    connection: sa.Connection,
    collection_id: str,
    rows: Mapping[int, dict[str, Any]],
    ids: Mapping[str, str],
) -> bool:
    """Whether any was missing. One whose review has come back gets its place again."""
    query = sa.select(collected.c.number, reviews.c.id).filter_by(collection_id=collection_id)
    query = query.outerjoin(reviews, reviews.c.id == collected.c.review_id)
    reviews_of = dict(connection.execute(query).all())
    key = {"collection_id": collection_id}
    if taken := [
        row | key | {"number": number, "review_id": ids.get(row["review_id"])}
        for number, row in rows.items()
        if number not in reviews_of or (not reviews_of[number] and row["review_id"] in ids)
    ]:
        connection.execute(collected.insert().prefix_with("OR REPLACE"), taken)
    return bool(rows.keys() - reviews_of.keys())
