"""Names what a copy has left different, since it only adds to the other database.

Rows do not say which side has changed them, so neither side's can be put over the other's.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.rules.errors import quoted
from tavla.server.db.schema import tables
from tavla.server.db.schema.people import club_settings, keys, players
from tavla.server.db.schema.seasons import seasons
from tavla.server.db.schema.tournaments import tournaments
from tavla.server.db.transactions import snapshot
from tavla.server.owner.copying import columns_naming
from tavla.study.store.belongings import OWNED
from tavla.study.store.schema import collections, reviews

_ROOTS = {"player": players, "match": tables, "review": reviews}
_ROOTS |= {"tournament": tournaments, "season": seasons, "collection": collections}
# These tables and columns follow from the others, or change without anybody's doing.
_IGNORED_TABLES = {"events", "results", "ratings", "unreviewed", "tournament_results"}
_IGNORED_TABLES |= {"review_games", "review_jobs", "review_keys", "outdated_reviews", "mistakes"}
_IGNORED_TABLES |= {"review_records"}
_IGNORED_COLUMNS = {
    "players": {"rating", "experience"},
    "devices": {"seen_at"},
    "tables": {"elapsed", "elapsed_revision"},
    "reviews": set(reviews.c.keys()) - {"identity", "shared", "sequence", "file_name", "read_as"},
    "stars": {"decision"},
}
_CLUB_KEYS = keys.c.player_id.is_(None) & (keys.c.kind != "start")


class Thing(NamedTuple):
    """Something that is copied whole. A student's rows of one table are one, under her identity."""

    kind: str
    id: str | bytes


_CLUB = Thing("club", "")


def have_in_common(old: sa.Engine, new: sa.Engine) -> bool:
    """Whether anything was copied from one database to the other before."""
    with snapshot(old) as source, snapshot(new) as target:
        ids = (sa.select(root.c.id) for root in _ROOTS.values())
        return any(set(source.scalars(query)) & set(target.scalars(query)) for query in ids)


def differences(old: sa.Engine, new: sa.Engine, *, both_ways: bool) -> dict[Thing, str]:
    """A line for each thing that `new` lacks or has otherwise.

    With `both_ways`, also for what only `new` has, which may have been deleted from `old`.
    """
    with snapshot(old) as source, snapshot(new) as target:
        here, there = _contents(source), _contents(target)
        names = dict(_names(target)) | dict(_names(source))
    found = {}
    for thing in here | there if both_ways else here:
        name = _describe(thing, names)
        if thing not in there:
            found[thing] = f"{name}: missing in the other database"
        elif thing not in here:
            found[thing] = f"{name}: only in the other database, so deleted here or added there"
        elif here[thing] != there[thing] if both_ways else here[thing] - there[thing]:
            found[thing] = f"{name}: different in the other database, which keeps its own"
    if not both_ways:  # a club that is joined keeps its settings
        found.pop(_CLUB, None)
    return found


def _contents(connection: sa.Connection) -> dict[Thing, set[int]]:
    """A hash of each of a thing's rows."""
    contents = defaultdict[Thing, set[int]](set, {_CLUB: set()})
    for kind, column in _parts():
        ignored = _IGNORED_COLUMNS.get(column.table.name, ())
        compared = (one for one in column.table.c if one.name not in ignored)
        for row in connection.execute(sa.select(column, *compared).where(column.is_not(None))):
            contents[Thing(kind, row[0])].add(hash(repr(row[:])))
    for query in (club_settings.select(), keys.select().where(_CLUB_KEYS)):
        contents[_CLUB] |= {hash(repr(row[:])) for row in connection.execute(query)}
    return contents


def _parts() -> Iterator[tuple[str, sa.Column[Any]]]:
    for kind, root in _ROOTS.items():
        yield from ((kind, c) for c in columns_naming(root) if c.table.name not in _IGNORED_TABLES)
    yield from ((part.name.replace("_", " "), part.c.identity) for part in OWNED)


def _names(connection: sa.Connection) -> Iterable[tuple[str | bytes, str]]:
    for column in (
        players.c.id,
        players.c.identity,
        tournaments.c.id,
        seasons.c.id,
        collections.c.id,
    ):
        name = column.table.c.name
        yield from connection.execute(sa.select(column, name).where(name.is_not(None)))


def _describe(thing: Thing, names: dict[str | bytes, str]) -> str:
    name = quoted(names[thing.id]) if thing.id in names else None
    if thing == _CLUB:
        return "the owner's link, invitations and settings"
    if isinstance(thing.id, bytes):
        return f"the {thing.kind} of {name or 'a visitor'}"
    return f"{thing.kind} {name or thing.id}"
