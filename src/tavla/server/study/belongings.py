"""What a change of an account does to its reviews and its practice, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.server.db.schema.study import review_jobs
from tavla.server.players.belongings import Player
from tavla.study import review_views as views
from tavla.study.store import counting
from tavla.study.store import reviews as store
from tavla.study.store.schema import cards, own_names, reviews, stars

OWNED = (own_names, stars, cards)
"""The tables beside `reviews` whose rows have a student."""


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Give a device's reviews, stars and cards to a player. Of two alike, hers stays."""
    key = player.identity
    for identity in sorted((device, key)):
        counting.lock_student(connection, identity)
    hers = reviews.alias()
    is_same = (hers.c.table_id == reviews.c.table_id) | (
        reviews.c.table_id.is_(None) & (hers.c.whole == reviews.c.whole)
    )
    kept = sa.exists().where(
        hers.c.identity == key, hers.c.beginning == reviews.c.beginning, is_same
    )
    connection.execute(reviews.delete().where(reviews.c.identity == device, kept))
    for part in OWNED:
        hers = part.alias()
        same = (hers.c[one.name] == one for one in part.primary_key if one.name != "identity")
        kept = sa.exists().where(hers.c.identity == key, *same)
        connection.execute(part.delete().where(part.c.identity == device, kept))
    for part in (reviews, review_jobs, *OWNED):
        connection.execute(part.update().where(part.c.identity == device).values(identity=key))
    counting.apply_names(connection, key)


def refresh(connection: sa.Connection, player: Player) -> None:
    """Nothing: reviews read a player's name from her seats."""


def erase(connection: sa.Connection, player: Player) -> None:
    """Delete a player's reviews, stars and cards."""
    counting.lock_student(connection, key := player.identity)
    for part in (reviews, *OWNED):
        connection.execute(part.delete().filter_by(identity=key))


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """A list of her reviews, and all the rest."""
    key = player.identity
    data: dict[str, list[Any]] = {
        "reviews": views.head_views(connection, store.page(connection, key, None), key)
    }
    for part in OWNED:
        query = sa.select(*(column for column in part.c if column.name != "identity"))
        data[part.name] = [
            row._asdict() for row in connection.execute(query.filter_by(identity=key))
        ]
    return data
