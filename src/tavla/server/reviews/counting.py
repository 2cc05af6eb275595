"""Which player of a review is its owner, and which reviews count for her progress."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import sqlalchemy as sa

from tavla.club.names import name_key
from tavla.formats.record_games import computer_level
from tavla.rules.match import UNNAMED
from tavla.server.db.schema.study import own_names, reviews
from tavla.server.db.transactions import lock
from tavla.server.reviews.schemas import NameView
from tavla.text.user_text import one_line

LONGEST_NAME = 60

_OFFERED_NAMES = 100
_BY_NAME = reviews.c.names.is_not(None)
_FIGURES = ("decisions", "loss", "squares")


def lock_owner(connection: sa.Connection, owner: bytes) -> None:
    """Keep other changes of this owner's reviews from overlapping with the transaction."""
    lock(connection, owner[:7])


def short_name(name: str) -> str:
    """A name from a file as it is listed, and stored as somebody's own."""
    return one_line(name)[:LONGEST_NAME]


def own_keys(connection: sa.Connection, owner: bytes) -> set[str]:
    """The `name_key` of each name that an owner has called hers."""
    return set(
        map(name_key, connection.scalars(sa.select(own_names.c.name).filter_by(owner=owner)))
    )


def own_player(names: list[str], own: set[str]) -> int | None:
    """The first player with one of her names, or else a nameless opponent of the computer."""
    people = [number for number, name in enumerate(names) if not computer_level(name)]
    if len(names) > len(people) == 1 and names[people[0]] in UNNAMED:
        return people[0]
    return next((n for n in people if name_key(short_name(names[n])) in own), None)


def offered_names(connection: sa.Connection, owner: bytes) -> list[NameView]:
    """Her own names, and then the most frequent others in her reviews."""
    own, matches = own_keys(connection, owner), Counter[str]()
    stated = connection.scalars(sa.select(own_names.c.name).filter_by(owner=owner))
    spelling = {name_key(name): name for name in stated}
    for names in connection.scalars(
        sa.select(reviews.c.names).filter_by(owner=owner).where(_BY_NAME)
    ):
        people = {name_key(n): n for n in map(short_name, names) if not computer_level(n)}
        matches.update(people.keys())
        spelling |= {key: name for key, name in people.items() if key not in spelling}
    keys = sorted(spelling, key=lambda key: (key not in own, -matches[key], key))[:_OFFERED_NAMES]
    return [{"name": spelling[k], "matches": matches[k], "is_own": k in own} for k in keys]


def set_names(connection: sa.Connection, owner: bytes, names: Iterable[str]) -> None:
    """Replace an owner's names, and count her reviews by them."""
    lock_owner(connection, owner)
    connection.execute(own_names.delete().filter_by(owner=owner))
    if rows := [{"owner": owner, "name": name} for name in set(map(short_name, names))]:
        connection.execute(own_names.insert(), rows)
    apply_names(connection, owner)


def apply_names(connection: sa.Connection, owner: bytes) -> None:
    """Find the owner anew in each review that goes by names."""
    own = own_keys(connection, owner)
    query = sa.select(reviews.c.id, reviews.c.names, reviews.c.mine, reviews.c.totals)
    changes = [
        {"review": row.id, "mine": mine, **figures_of(row.totals, mine)}
        for row in connection.execute(query.filter_by(owner=owner).where(_BY_NAME))
        if (mine := own_player(row.names, own)) != row.mine
    ]
    _update(connection, changes)
    recount(connection, owner)


def figures_of(totals: list[dict[str, Any]] | None, mine: int | None) -> dict[str, Any]:
    """The columns that hold the owner's figures."""
    return {name: totals[mine][name] if totals and mine is not None else None for name in _FIGURES}


def recount(connection: sa.Connection, owner: bytes, beginning: str | None = None) -> None:
    """Of the reviews of one match in which she had decisions, let the longest count.

    Without a `beginning`, this is done for all her matches.
    """
    query = sa.select(reviews.c.id, reviews.c.beginning, reviews.c.counted, reviews.c.decisions)
    query = query.filter_by(owner=owner).order_by(reviews.c.turns.desc(), reviews.c.id)
    found = connection.execute(query.filter_by(beginning=beginning) if beginning else query).all()
    counting = set({row.beginning: row.id for row in reversed(found) if row.decisions}.values())
    wrong = (row for row in found if row.counted != (row.id in counting))
    _update(connection, [{"review": row.id, "counted": not row.counted} for row in wrong])


def _update(connection: sa.Connection, changes: list[dict[str, Any]]) -> None:
    if changes:
        connection.execute(reviews.update().filter_by(id=sa.bindparam("review")), changes)
