"""Finds players by a name that somebody has typed."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from tavla.api.errors import NotFoundError
from tavla.club.names import name_key, search_key
from tavla.rules.errors import quoted
from tavla.server.db.schema.people import players

LONGEST_SEARCH = 100

_NAMED_IN_A_REFUSAL = 3


def has_words(typed: str) -> sa.ColumnElement[bool]:
    """The condition that a player's name has each typed word in it, with or without accents."""
    words = dict.fromkeys(search_key(typed[:LONGEST_SEARCH]).split() or [""])
    return sa.and_(*(players.c.search_key.contains(word, autoescape=True) for word in words))


def suggestions(connection: sa.Connection, typed: str, limit: int) -> Sequence[sa.Row[Any]]:
    """The players who may be meant, the likeliest first. None is deleted or barred.

    No index finds a part of a word, so this reads one short column of every player.
    """
    if not (key := search_key(typed[:LONGEST_SEARCH])):
        return []
    spaced = sa.literal(" ") + players.c.search_key + " "
    fit = sa.case(
        (players.c.search_key == key, 0),
        (spaced.startswith(f" {key} ", autoescape=True), 1),
        (spaced.startswith(f" {key}", autoescape=True), 2),
        (spaced.contains(f" {key}", autoescape=True), 3),
        (sa.and_(*(spaced.contains(f" {word}", autoescape=True) for word in key.split())), 4),
        else_=5,
    )
    as_typed = players.c.name_key.contains(name_key(typed), autoescape=True)  # accents and all
    best = fit, as_typed.desc(), sa.func.length(players.c.search_key), players.c.name_key
    query = players.select().where(has_words(key), ~players.c.barred)
    return connection.execute(query.order_by(*best).limit(limit)).all()


def player_by_name(connection: sa.Connection, name: str) -> sa.Row[Any]:
    """The row of the player who has this name, in any case. A refusal names `similar` ones."""
    if row := connection.execute(players.select().filter_by(name_key=name_key(name))).first():
        return row
    similar = [row.name for row in suggestions(connection, name, _NAMED_IN_A_REFUSAL)]
    error = NotFoundError.of("unknown_player", similar=similar)
    if similar:
        error.args = (f"{error}: did you mean {' or '.join(map(quoted, similar))}?",)
    raise error
