"""The database queries for ratings, over the rated results of tables and those of tournaments."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from tavla.club.rating import Standing, after_match
from tavla.server.db.schema import ratings, results, tables
from tavla.server.db.schema.people import players
from tavla.server.db.schema.tournaments import recounts, tournament_results
from tavla.server.db.transactions import lock
from tavla.server.news.bus import News, announce

Result = sa.Row[Any]
History = list[tuple[sa.Update, list[dict[str, Any]]]]
"""The statements that store what some results did to their players' ratings."""

_LOCK = b"rating"
_KEY, _TOURNAMENT, _PLAYER = (sa.bindparam(n, type_=sa.String) for n in ("key", "of", "player"))
_SHARED = ("number", "finished_at", "winner", "player_0", "player_1")
_RESULTS = sa.union_all(
    sa.select(*tournament_results.c["id", "tournament_id", "length", *_SHARED]).where(
        tournament_results.c.rated
    ),
    sa.select(results.c.table_id, sa.null(), tables.c.length, *results.c[_SHARED])
    .join_from(results, tables)
    .where(results.c.rated),
).subquery()
# Clubs that were joined by a copy have results with the same number.
_IN_ORDER = _RESULTS.select().order_by(*_RESULTS.c["number", "finished_at", "id", "tournament_id"])
_OWN = sa.union_all(
    *(
        sa.select(*tournament_results.c["number", "finished_at", "id", "tournament_id", "length"])
        .add_columns(tournament_results.c[f"rating_{side}"].label("rating"))
        .where(tournament_results.c[f"player_{side}"] == _PLAYER, tournament_results.c.rated)
        for side in (0, 1)
    ),
    sa.select(*results.c["number", "finished_at", "table_id"], sa.null(), tables.c.length)
    .add_columns(ratings.c.rating)
    .select_from(ratings.join(results).join(tables))
    .where(ratings.c.player_id == _PLAYER),
).subquery()
_LATEST = sa.select(_OWN.c.rating, sa.func.sum(_OWN.c.length).over()).limit(1)
_LATEST = _LATEST.order_by(*map(sa.desc, _OWN.c["number", "finished_at", "id", "tournament_id"]))
_BEFORE_NUMBER = _LATEST.where(_OWN.c.number < sa.bindparam("limit"))
_AT_TIME = _LATEST.where(_OWN.c.finished_at <= sa.bindparam("limit"))
_LAST_NUMBERS = sa.select(
    sa.select(sa.func.max(tournament_results.c.number)).scalar_subquery(),
    *(  # each half of the index has its own last
        sa.select(sa.func.max(results.c.number)).where(results.c.rated == rated).scalar_subquery()
        for rated in (True, False)
    ),
)
_SET_AT_TABLE = ratings.update().filter_by(table_id=_KEY, player_id=_PLAYER)
_SET_IN_TOURNAMENT = tournament_results.update().filter_by(id=_KEY, tournament_id=_TOURNAMENT)


def lock_ratings(connection: sa.Connection) -> None:
    """Keep others from counting results during the transaction."""
    lock(connection, _LOCK)


def count_new(connection: sa.Connection) -> None:
    """Number the rated results that this transaction has added, and move their players' ratings."""
    lock_ratings(connection)
    found = connection.execute(_IN_ORDER.where(_RESULTS.c.number.is_(None))).all()
    for number, result in enumerate(found, start=last_number(connection) + 1):
        if result.tournament_id:
            numbered = {"key": result.id, "of": result.tournament_id, "number": number}
            connection.execute(_SET_IN_TOURNAMENT, numbered)
        else:
            connection.execute(results.update().filter_by(table_id=result.id), {"number": number})
            _add_blank_ratings(connection, result)
    query = sa.select(*players.c["id", *Standing._fields])
    theirs = connection.execute(query.where(players.c.id.in_(players_in(found))))
    standings = {player_id: Standing(*own) for player_id, *own in theirs}
    save(connection, history_of(found, standings), standings)


def set_rated(connection: sa.Connection, table_ids: Sequence[str], *, rated: bool) -> None:
    """Take these tables' results out of the ratings, or put them back in their places."""
    lock_ratings(connection)
    theirs = results.c.table_id.in_(table_ids) & (results.c.rated != rated)
    change = results.update().where(theirs).values(rated=rated)
    returned = results.c.table_id.label("id"), *results.c["number", "player_0", "player_1"]
    counted = [row for row in connection.execute(change.returning(*returned)) if row.number]
    if rated:
        for result in counted:
            _add_blank_ratings(connection, result)
    else:
        connection.execute(ratings.delete().where(ratings.c.table_id.in_(table_ids)))
    order_recount_of(connection, counted)
    count_new(connection)


def history_of(found: Iterable[Result], standings: dict[str, Standing]) -> History:
    """What these results do to their players' `standings`, which it moves."""
    at_tables, in_tournaments = [], []
    for result in found:
        key, tournament_id, length, _, _, winner, *ids = tuple(result)
        old = [standings[one] for one in ids]
        moved = after_match(old[winner], old[1 - winner], length)
        standings.update(zip(ids, moved[::-1] if winner else moved, strict=True))
        moves = [
            {"rating": standings[one].rating, "change": standings[one].rating - before.rating}
            for one, before in zip(ids, old, strict=True)
        ]
        if tournament_id:
            both = {f"{name}_{n}": value for n in (0, 1) for name, value in moves[n].items()}
            in_tournaments.append({"key": key, "of": tournament_id, **both})
        else:
            at_tables += [{"key": key, "player": ids[n], **moves[n]} for n in (0, 1)]
    return [(_SET_AT_TABLE, at_tables), (_SET_IN_TOURNAMENT, in_tournaments)]


def save(connection: sa.Connection, history: History, standings: Mapping[str, Standing]) -> None:
    """Store a history, and these players' standings."""
    rows = [{"player": player_id, **own._asdict()} for player_id, own in standings.items()]
    for statement, values in (*history, (players.update().filter_by(id=_PLAYER), rows)):
        if values:
            connection.execute(statement, values)
    if standings:
        announce(connection, News("lobby"))


def players_in(found: Iterable[Result]) -> set[str]:
    """The IDs of those who played these results."""
    return {one for result in found for one in (result.player_0, result.player_1)}


def numbered(connection: sa.Connection, numbers: range) -> Sequence[Result]:
    """The results with these numbers, in the order in which they count."""
    wanted = _RESULTS.c.number.between(numbers.start, numbers.stop - 1)
    return connection.execute(_IN_ORDER.where(wanted)).all()


def last_number(connection: sa.Connection) -> int:
    """The number of the latest result, or 0. One that no longer counts keeps its number."""
    return max(number or 0 for number in connection.execute(_LAST_NUMBERS).one())


def standing_before(connection: sa.Connection, player_id: str, number: int) -> Standing:
    """A player's standing before the result of this number."""
    found = connection.execute(_BEFORE_NUMBER, {"player": player_id, "limit": number})
    return Standing(*found.first() or ())


def standing_at(connection: sa.Connection, player_id: str, moment: float) -> Standing:
    """A player's standing after the results that she had by then."""
    found = connection.execute(_AT_TIME, {"player": player_id, "limit": moment})
    return Standing(*found.first() or ())


def order_recount_of(connection: sa.Connection, changed: Sequence[Result]) -> None:
    """Order a recount from the first of these results, which have been corrected or removed."""
    if changed:  # a new result may take the number after the last that is left
        first = min(last_number(connection) + 1, *(result.number for result in changed))
        _order_recount(connection, first, players_in(changed))
        announce(connection, News("recount"))


def order_full_recount(connection: sa.Connection) -> None:
    """Order a recount of every result, for the caller to carry out."""
    lock_ratings(connection)
    moved = sa.select(players.c.id).where(players.c.experience > 0)
    _order_recount(connection, 1, connection.scalars(moved).all())


def ordered_recounts(connection: sa.Connection) -> dict[str, int]:
    """The first number of each recount that is not finished, by its ID."""
    return {
        row.id: row.number for row in connection.execute(sa.select(*recounts.c["id", "number"]))
    }


def players_to_recount(connection: sa.Connection) -> set[str]:
    """The players whom the ordered recounts name. They may have no result left."""
    return set().union(*connection.scalars(sa.select(recounts.c.players)))


def end_recounts(connection: sa.Connection) -> None:
    """Note that every ordered recount is finished."""
    connection.execute(recounts.delete())


def count_of_results(connection: sa.Connection) -> int:
    """How many results are rated."""
    return connection.execute(sa.select(sa.func.count()).select_from(_RESULTS)).scalar_one()


def _add_blank_ratings(connection: sa.Connection, result: Result) -> None:
    blank = ratings.insert().values(table_id=result.id, rating=0, change=0)
    connection.execute(blank, [{"player_id": one} for one in players_in([result])])


def _order_recount(connection: sa.Connection, first: int, player_ids: Iterable[str]) -> None:
    row = {"id": secrets.token_hex(8), "number": first, "players": sorted(player_ids)}
    connection.execute(recounts.insert(), row)
