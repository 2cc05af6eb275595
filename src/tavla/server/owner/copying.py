"""Copies players, matches, reviews, tournaments and seasons into another database, row for row.

With each go all rows that refer to it by foreign keys, so a new table of that kind is copied too.
"""

from typing import Any

import sqlalchemy as sa

from tavla.rules.errors import TavlaError, quoted
from tavla.server.db.schema import metadata, push, tables
from tavla.server.db.schema.lobby import offers
from tavla.server.db.schema.people import club_settings, devices, keys, players
from tavla.server.db.schema.seasons import members, seasons
from tavla.server.db.schema.tournaments import tournaments
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.news.bus import News, announce
from tavla.server.players.store import changing
from tavla.server.roster.store import HAS_NAME
from tavla.server.seasons.saving import anonymise
from tavla.server.tables.store import TableStore
from tavla.study.store.belongings import OWNED
from tavla.study.store.counting import apply_names
from tavla.study.store.schema import collections, reviews


def deleted_since(old: sa.Engine, new: sa.Engine) -> set[bytes]:
    """The keys of players who deleted themselves in `new`. What they had must not come back."""
    with snapshot(old) as source, snapshot(new) as target:
        deleted = set(target.scalars(sa.select(players.c.id).filter_by(name=None)))
        named = source.execute(players.select().where(players.c.name.is_not(None)))
        return {player.identity for player in named if player.id in deleted}


def copy_match(old: TableStore, new: TableStore, table_id: str, deleted: set[bytes]) -> None:
    """Add a match to another store. A damaged one is refused, and so is a `deleted` player's."""
    if any(holder.identity in deleted for holder in old.load(table_id).holders):
        raise TavlaError(f"match {table_id} is of a player who was deleted in the other database")
    with snapshot(old.database) as source, transaction(new.database) as target:
        _copy_whole(source, target, tables, table_id)


def copy_players(old: sa.Engine, new: sa.Engine) -> int:
    """Add the players that are not there yet, all or none, and count them.

    What is there stays as it is, or a second copy would bring back keys that were used since. For
    that reason the club's own keys and settings go only into a club without players.
    """
    with snapshot(old) as source, changing(new) as target:
        there = set(target.scalars(sa.select(players.c.id)))
        missing = [row for row in source.execute(players.select()) if row.id not in there]
        for player in missing:
            tokens = source.scalars(sa.select(devices.c.token_hash).filter_by(player_id=player.id))
            same_token = sa.exists().where(devices.c.token_hash.in_(tokens.all()))
            same_name = sa.exists().where(players.c.name_key == (player.name_key or ""))
            if target.scalar(sa.select(same_token | same_name)):
                clash = f"has the name or a device of {quoted(player.name)}"
                raise TavlaError(f"nothing was copied: a player in the other database {clash}")
            _copy_whole(source, target, players, player.id)
            _copy_rows(source, target, offers, offers.c.slow & (offers.c.maker_id == player.id))
        for part, own in ((keys, keys.c.player_id.is_(None)), (club_settings, sa.true())):
            if not there and target.execute(part.select().where(own)).first() is None:
                _copy_rows(source, target, part, own)
        added: set[str | None] = {player.id for player in missing}
        _copy_subscriptions(source, target, added if there else added | {None})
        return len(missing)


def copy_reviews(old: sa.Engine, new: sa.Engine, deleted: set[bytes]) -> int:
    """Add all of the students' data that is not there yet, and count the reviews.

    The matches go first: the review of one that is not there is left out.
    """
    with snapshot(new) as target:
        there = set(target.scalars(sa.select(reviews.c.id)))
        matches = {None, *target.scalars(sa.select(tables.c.id))}
    with snapshot(old) as source:
        found = source.execute(
            sa.select(reviews.c.id, reviews.c.table_id, reviews.c.identity)
        ).all()
    wanted = (row for row in found if row.table_id in matches and row.identity not in deleted)
    missing = [row for row in wanted if row.id not in there]
    for review in missing:
        with snapshot(old) as source, transaction(new) as target:
            _copy_whole(source, target, reviews, review.id)
    with snapshot(old) as source, transaction(new) as target:
        for part in OWNED:
            kept = set(target.execute(sa.select(*part.primary_key)))
            rows = (
                row._asdict()
                for row in source.execute(part.select())
                if row.identity not in deleted
            )
            if added := [r for r in rows if tuple(r[c.name] for c in part.primary_key) not in kept]:
                target.execute(part.insert(), added)
        known = set(target.scalars(sa.select(collections.c.id)))
        for one in source.execute(collections.select()).all():
            if one.id not in known and one.identity not in deleted:
                _copy_whole(source, target, collections, one.id)
        for identity in {review.identity for review in missing} if there else ():
            apply_names(target, identity)  # she may have had the same matches there already
        announce(target, News("review_queue"))
    return len(missing)


def copy_tournaments(old: sa.Engine, new: sa.Engine) -> int:
    """Add the tournaments of no season that are not there yet, and count them. Players go first."""
    with snapshot(old) as source, transaction(new) as target:
        ids = sa.select(tournaments.c.id)
        missing = set(source.scalars(ids.filter_by(season_id=None))) - set(target.scalars(ids))
        for tournament_id in missing:
            _copy_whole(source, target, tournaments, tournament_id)
    return len(missing)


def copy_seasons(old: sa.Engine, new: sa.Engine) -> int:
    """Add the seasons that are not there yet, each with its nights, and count them.

    One that is there gets no further night, since it may have other members by now. Whoever is
    anonymous or deleted there becomes anonymous in the added seasons too.
    """
    with snapshot(old) as source, changing(new) as target:
        ids, night_ids = sa.select(seasons.c.id), sa.select(tournaments.c.id)
        there = set(target.scalars(night_ids))
        missing = [
            (season_id, nights)
            for season_id in set(source.scalars(ids)) - set(target.scalars(ids))
            if there.isdisjoint(
                nights := source.scalars(night_ids.filter_by(season_id=season_id)).all()
            )
        ]
        for season_id, nights in missing:
            _copy_whole(source, target, seasons, season_id)
            for night_id in nights:
                _copy_whole(source, target, tournaments, night_id)
        deleted = sa.select(players.c.id).filter_by(name=None)
        is_erased = ~HAS_NAME | members.c.player_id.in_(deleted)
        is_erased |= members.c.named_after.in_(deleted)
        erased = set(target.scalars(sa.select(members.c.person).where(is_erased)))
        anonymise(target, erased, members.c.season_id.in_([one for one, _ in missing]))
    return len(missing)


def _copy_subscriptions(
    source: sa.Connection, target: sa.Connection, player_ids: set[str | None]
) -> None:
    """Those of these players, where None is for nameless visitors, and the keys that they need."""
    known = target.scalars(sa.select(push.keys.c.public)).all()
    _copy_rows(source, target, push.keys, push.keys.c.public.not_in(known))
    part = push.subscriptions
    taken = {
        one for row in target.execute(sa.select(part.c.device, part.c.endpoint)) for one in row
    }
    holder = sa.select(devices.c.player_id).where(devices.c.token_hash == part.c.device)
    for row in source.execute(sa.select(part.c.device, part.c.endpoint, holder.scalar_subquery())):
        if row[-1] in player_ids and taken.isdisjoint((row.device, row.endpoint)):
            _copy_rows(source, target, part, part.c.device == row.device)
    announce(target, News("push"))


def columns_naming(root: sa.Table) -> list[sa.Column[Any]]:
    """A table's ID, and each column that holds one in the rows which belong to it."""
    columns = [root.c.id]
    for part in metadata.sorted_tables:
        if part is not reviews:  # a match's reviews have rows of their own, and are copied apart
            columns += [key.parent for key in part.foreign_keys if key.column in set(columns)]
    return columns


def _copy_whole(source: sa.Connection, target: sa.Connection, root: sa.Table, row_id: str) -> None:
    for column in columns_naming(root):
        _copy_rows(source, target, column.table, column == row_id)


def _copy_rows(
    source: sa.Connection, target: sa.Connection, part: sa.Table, which: sa.ColumnElement[bool]
) -> None:
    if rows := [row._asdict() for row in source.execute(part.select().where(which))]:
        target.execute(part.insert(), rows)
