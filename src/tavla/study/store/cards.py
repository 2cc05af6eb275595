"""A student's cards, which hold each puzzle's schedule and its part in today's round."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.server.db.transactions import lock
from tavla.study.schedule import Day, Schedule, after_try
from tavla.study.store.decks import Deck
from tavla.study.store.schema import cards, mistakes


def round_so_far(connection: sa.Connection, deck: Deck, day: Day) -> Sequence[sa.Row[Any]]:
    """The cards that have been tried in today's round of a deck, in that order."""
    query = cards.select().filter_by(identity=deck.identity, deck=deck.name).order_by("tried_at")
    return connection.execute(query.where(cards.c.scheduled_at >= day.start)).all()


def end_round(connection: sa.Connection, deck: Deck) -> None:
    """Let a new round begin. The schedules stay as they are."""
    connection.execute(
        cards.update().filter_by(identity=deck.identity, deck=deck.name), {"deck": None}
    )


def note_try(
    connection: sa.Connection, deck: Deck, key: str, day: Day, *, is_right: bool, is_open: bool
) -> None:
    """Only a puzzle's first try in a round is its result, so a repeated request changes nothing."""
    lock(connection, deck.identity[:7])
    which = {"identity": deck.identity, "from_book": deck.from_book, "decision": key}
    card = connection.execute(cards.select().filter_by(**which)).first()
    if card and card.deck == deck.name and card.scheduled_at >= day.start:
        connection.execute(cards.update().filter_by(**which), {"is_open": is_open and card.is_open})
        return
    before = Schedule(*(card._mapping[name] for name in Schedule._fields)) if card else None
    columns = after_try(before, day, is_right=is_right)._asdict()
    columns |= {"tried_at": day.now, "deck": deck.name, "was_right": is_right, "is_open": is_open}
    connection.execute(cards.delete().filter_by(**which))
    connection.execute(cards.insert(), which | columns)


def note_confirmed(connection: sa.Connection, mistake: sa.Row[Any], *, confirmed: bool) -> None:
    """Keep what the deeper search has made of a mistake."""
    which = {"review_id": mistake.review_id, "decision": mistake.decision, "play": mistake.play}
    connection.execute(mistakes.update().filter_by(**which), {"confirmed": confirmed})
