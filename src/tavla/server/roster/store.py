"""The database queries for a season's rows. A change stores only those in which it differs."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.api.errors import NotFoundError, StaleError
from tavla.club.season.model import Member, Night, Scoring, Season, Total
from tavla.server.db.rows import Rows, replace_rows
from tavla.server.db.schema.people import players
from tavla.server.db.schema.seasons import members, season_organisers, season_results, seasons
from tavla.server.db.schema.tournaments import tournaments
from tavla.server.news.bus import News, announce

Column = sa.ColumnElement[Any]

HAS_NAME = (members.c.name != "") | members.c.named_after.is_not(None)
"""The condition that a member is not anonymous."""

_MAIN, _NAMESAKE = members.alias("main_members"), players.alias("namesakes")


class Heading(NamedTuple):
    """What each night shows of its season."""

    name: str
    listed: bool
    organisers: frozenset[str]
    requests: dict[str, int]


def heading(connection: sa.Connection, season_id: str) -> Heading:
    """A season's heading, which costs less than the season."""
    row = _row(connection, season_id, sa.select(*seasons.c["name", "listed", "requests"]))
    return Heading(row.name, row.listed, _organisers(connection, season_id), row.requests)


def load(connection: sa.Connection, season_id: str) -> Season:
    """A season with its members and its table. That costs the same with any number of nights."""
    row = _row(connection, season_id, seasons.select())
    query = _members().where(members.c.season_id == season_id).order_by(members.c.id)
    return Season(
        row.id,
        row.created_at,
        row.name,
        Scoring(**row.scoring | {"points": tuple(row.scoring["points"])}),
        row.listed,
        row.revision,
        _organisers(connection, season_id),
        {own.id: Member._make(own) for own in connection.execute(query).all()},
        row.last_member,
        row.requests,
        {int(member_id): Total._make(total) for member_id, total in row.totals.items()},
        row.founder,
    )


def results(connection: sa.Connection, season_id: str, only: str | None = None) -> list[Night]:
    """A season's nights that count, the earliest first. `only` narrows them to one ID."""
    query = sa.select(*season_results.c[Night._fields]).filter_by(season_id=season_id)
    query = query.filter_by(id=only) if only else query.order_by("created_at", "id")
    return [Night._make(row) for row in connection.execute(query)]


def count_nights(connection: sa.Connection, season_id: str) -> int:
    """How many nights a season has."""
    query = sa.select(sa.func.count()).where(tournaments.c.season_id == season_id)
    return connection.scalars(query).one()


def save(
    connection: sa.Connection, before: Season, after: Season, nights: Mapping[str, Night | None]
) -> None:
    """Store a season's successor, unless it has had another. Revision 0 is of a new season.

    `nights` has the results that have changed, with None for those that count no longer.
    """
    columns: dict[str, Any] = {
        "revision": after.revision,
        "name": after.name,
        "scoring": dataclasses.asdict(after.scoring),
        "listed": after.listed,
        "last_member": after.last_member,
        "requests": after.requests,
    }
    if not before.revision or after.totals is not before.totals:
        columns["totals"] = after.totals
    if before.revision:
        _update(connection, before, columns)
    else:
        fixed = {"id": after.id, "created_at": after.created_at, "founder": after.founder}
        connection.execute(seasons.insert(), columns | fixed)
    old, new = _member_rows(before), _member_rows(after)
    rows: Rows = {key: new.get(key) for key in old | new if old.get(key) != new.get(key)}
    replace_rows(connection, members, rows, old, season_id=after.id)
    ids = before.organisers ^ after.organisers
    rows = {one: {"id": one} if one in after.organisers else None for one in ids}
    replace_rows(connection, season_organisers, rows, before.organisers, season_id=after.id)
    rows = {key: night and night._asdict() for key, night in nights.items()}
    replace_rows(connection, season_results, rows, nights, season_id=after.id)
    announce(connection, News("season", after.id))


def delete(connection: sa.Connection, season: Season) -> None:
    """Remove a season, unless it has changed since it was read."""
    _update(connection, season, {"revision": season.revision + 1})
    connection.execute(seasons.delete().filter_by(id=season.id))
    announce(connection, News("season", season.id))


def seasons_of(player_id: str, *, even_unlinked: bool = True) -> sa.CompoundSelect[Any]:
    """The IDs of the seasons that a player organises, or in which she is linked or asks to be.

    With `even_unlinked`, also of those in which a member has her name.
    """
    named = members.c.named_after == player_id if even_unlinked else sa.false()
    asked = sa.cast(seasons.c.requests, sa.String).contains(f'"{player_id}"')
    return sa.union(
        sa.select(season_organisers.c.season_id).filter_by(id=player_id),
        sa.select(members.c.season_id).where((members.c.player_id == player_id) | named),
        sa.select(seasons.c.id).where(asked),
    )


def within_reach(connection: sa.Connection, season: Season, player_id: str) -> Column:
    """The condition that a player's erasing of a name in a season reaches a member's row.

    A former organiser may have taken the members into a season of his own, and must not reach back.
    """
    organises = season_organisers.c.id.in_([player_id, season.founder])
    ids = connection.scalars(sa.select(season_organisers.c.season_id).where(organises))
    return members.c.season_id.in_([season.id, *ids]) | (members.c.player_id == player_id)


def seasons_with(connection: sa.Connection, persons: Iterable[str], within: Column) -> set[str]:
    """The IDs of the seasons in which one of these persons still has a name, and meets `within`."""
    named = members.c.person.in_(persons) & HAS_NAME & within
    return set(connection.scalars(sa.select(members.c.season_id).where(named)))


def name_of(season_id: Column, member_id: Column) -> sa.ColumnElement[str]:
    """The name under which a member is shown. It is empty if she is anonymous or removed."""
    return sa.func.coalesce(_of_main(_shown_name(_MAIN), season_id, member_id), "")


def is_guest(season_id: Column, member_id: Column) -> Column:
    """Whether a member is a guest, or null if she is removed."""
    return _of_main(_MAIN.c.status == "guest", season_id, member_id)


def main_id(season_id: Column, member_id: Column) -> Column:
    """A member's ID, or that of the one into whom she is merged; null if she is removed."""
    return _of_main(_MAIN.c.id, season_id, member_id)


@functools.cache
def _members() -> sa.Select[Any]:
    shown = _shown_name(members).label("name")
    return sa.select(*(shown if name == "name" else members.c[name] for name in Member._fields))


def _shown_name(part: sa.FromClause) -> Column:
    hers = sa.select(_NAMESAKE.c.name).where(_NAMESAKE.c.id == part.c.named_after)
    return sa.func.coalesce(hers.correlate(part).scalar_subquery(), part.c.name)


def _of_main(wanted: Column, season_id: Column, member_id: Column) -> Column:
    own = members.alias()
    is_main = (_MAIN.c.season_id == own.c.season_id) & (_MAIN.c.id == own.c.main_id)
    query = sa.select(wanted).select_from(own.join(_MAIN, is_main))
    query = query.where(own.c.season_id == season_id, own.c.id == member_id)
    return query.correlate_except(own, _MAIN).scalar_subquery()


def _row(connection: sa.Connection, season_id: str, query: sa.Select[Any]) -> sa.Row[Any]:
    if (row := connection.execute(query.where(seasons.c.id == season_id)).first()) is None:
        raise NotFoundError.of("unknown_season")
    return row


def _organisers(connection: sa.Connection, season_id: str) -> frozenset[str]:
    query = sa.select(season_organisers.c.id).filter_by(season_id=season_id)
    return frozenset(connection.scalars(query))


def _member_rows(season: Season) -> dict[int, dict[str, Any]]:
    main = season.main_ids()
    return {
        one.id: one._asdict()
        | {"main_id": main[one.id], "name": "" if one.named_after else one.name}
        for one in season.members.values()
    }


def _update(connection: sa.Connection, seen: Season, columns: dict[str, Any]) -> None:
    change = seasons.update().filter_by(id=seen.id, revision=seen.revision)
    if not connection.execute(change, columns).rowcount:
        raise StaleError.of("stale")
