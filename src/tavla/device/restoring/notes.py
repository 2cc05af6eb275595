"""Merges what a student has added to her reviews: her names, her stars and her practice."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import sqlalchemy as sa
from pydantic import BaseModel, Field, Json

from tavla.analysis.course import EXERCISE_PREFIX
from tavla.device.backup_file import Item
from tavla.device.core import IDENTITY
from tavla.device.restoring.checked import Date, DecisionKey
from tavla.device.study.documents import KINDS, rows_in, split
from tavla.study.decisions import situation_in
from tavla.study.names import short_name
from tavla.study.schemas.progress import LONGEST_NOTE, Index
from tavla.study.store import counting, rounds
from tavla.study.store.schema import cards, deals, own_names, stars, tries

# It may be of an exercise that this release's course does not have.
_Exercise = Annotated[str, Field(max_length=40, pattern=rf"^{EXERCISE_PREFIX}[\w+/:]+$")]
# It may be one that this release does not have. Its tries are then forgotten after their day.
_Deck = Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,60}$")]


class Star(BaseModel):
    """A star's row. Its note can be several that were joined."""

    decision: DecisionKey
    note: Annotated[str, Field(max_length=100 * LONGEST_NOTE)]
    created_at: Date
    review_id: str | None
    game: Index
    turn: Index


class _Card(BaseModel):
    from_book: bool
    decision: _Exercise | DecisionKey
    stability: Annotated[float, Field(gt=0, lt=10**9)]
    difficulty: Annotated[float, Field(ge=1, le=10)]
    scheduled_at: Date
    due: Date
    tried_at: Date
    was_right: bool


class _Try(BaseModel):
    decision: _Exercise | DecisionKey
    deck: _Deck
    day: Date
    tried_at: Date
    was_right: bool
    is_open: bool


class _Deal(BaseModel):
    deck: _Deck
    day: Date
    dealt_at: Date
    is_extra: bool
    puzzles: Json[Annotated[list[_Exercise | DecisionKey], Field(max_length=100)]]


class Notes:
    """`stars` has the file's, by position and roll."""

    def __init__(self) -> None:
        self.stars: dict[tuple[str, str], Star] = {}
        self._cards: dict[tuple[bool, str], _Card] = {}
        self._tries: dict[tuple[str, str], _Try] = {}
        self._deals: dict[str, _Deal] = {}
        self._names: set[str] = set()

    def take(self, item: Item) -> None:
        """Check a document's rows, and keep them."""
        kind, _ = split(item.key)
        for table in KINDS[kind]:
            for row in rows_in(item.texts[item.key], table):
                self._take_row(table, row)

    def _take_row(self, table: str, row: dict[str, Any]) -> None:
        if table == "own_names":
            self._names.add(short_name(row["name"]))
        elif table == "cards":
            card = _Card.model_validate(row)
            self._cards[card.from_book, card.decision] = card
        elif table == "tries":
            first = _Try.model_validate(row)
            self._tries[first.deck, first.decision] = first
        elif table == "deals":
            deal = _Deal.model_validate(row)
            self._deals[deal.deck] = deal
        else:
            star = Star.model_validate(row)
            self.stars[situation_in(star.decision)] = star

    def merge_names(self, connection: sa.Connection) -> None:
        """Add the file's names to hers."""
        if not self._names <= (own := set(connection.scalars(sa.select(own_names.c.name)))):
            counting.set_names(connection, IDENTITY, own | self._names)

    def merge_stars(self, connection: sa.Connection, ids: Mapping[str, str]) -> int:
        """Count the stars that are new or get more text. `ids` has the reviews' IDs here."""
        own = {(row.position, row.roll): row.note for row in connection.execute(stars.select())}
        count = 0
        for (position, roll), star in self.stars.items():
            key = {"identity": IDENTITY, "position": position, "roll": roll}
            if (note := own.get((position, roll))) is None:
                row = star.model_dump() | {"review_id": ids.get(star.review_id or "")}
                connection.execute(stars.insert(), row | key)
            elif star.note not in note:
                both = star.note if note in star.note else f"{note}\n{star.note}"
                connection.execute(stars.update().filter_by(**key), {"note": both})
            else:
                continue
            count += 1
        return count

    def merge_cards(self, connection: sa.Connection) -> int:
        """Count the cards that are new, or were tried later than hers."""
        own = {(c.from_book, c.decision): c.tried_at for c in connection.execute(cards.select())}
        later = [card for key, card in self._cards.items() if card.tried_at > own.get(key, -1)]
        _replace(connection, cards, later)
        return len(later)

    def merge_rounds(self, connection: sa.Connection) -> None:
        """Of a deck's two rounds, the one that she was at later stays whole."""
        own = rounds.moments_of(connection, IDENTITY)
        saved = rounds.last_moments(self._tries.values(), self._deals.values())
        later = {deck for deck, moment in saved.items() if moment > own.get(deck, -1)}
        rounds.forget(connection, IDENTITY, later & own.keys())
        for part, rows in ((tries, self._tries.values()), (deals, self._deals.values())):
            _replace(connection, part, [row for row in rows if row.deck in later])


def _replace(connection: sa.Connection, table: sa.Table, models: Iterable[BaseModel]) -> None:
    if rows := [model.model_dump() | {"identity": IDENTITY} for model in models]:
        connection.execute(table.insert().prefix_with("OR REPLACE"), rows)
