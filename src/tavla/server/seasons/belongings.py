"""What a change of an account does to its seasons, in the caller's transaction."""

from typing import Any

import sqlalchemy as sa

from tavla.club.season import members
from tavla.server.news.bus import News, announce
from tavla.server.players.belongings import Player
from tavla.server.roster.draft import Draft
from tavla.server.roster.store import seasons_of, within_reach
from tavla.server.seasons import saving, store
from tavla.server.seasons.views import SeasonViews


def join(connection: sa.Connection, device: bytes, player: Player) -> None:
    """Nothing: a device without a name has no seasons."""


def refresh(connection: sa.Connection, player: Player) -> None:
    """Have the seasons that show a player read again."""
    hers = connection.scalars(seasons_of(player.id)).all()
    announce(connection, *(News("season", season_id) for season_id in hers))


def erase(connection: sa.Connection, player: Player) -> None:
    """Make a player's members anonymous, and end her organising. Her results stay."""
    drafts = [Draft(connection, one) for one in connection.scalars(seasons_of(player.id)).all()]
    erasing = [
        (members.drop_player(one.after, player.id), within_reach(connection, one.before, player.id))
        for one in drafts
    ]
    for draft in drafts:
        saving.save(connection, draft)
    for persons, reach in erasing:
        saving.anonymise(connection, persons, reach)


def export(connection: sa.Connection, player: Player) -> dict[str, Any]:
    """A player's seasons, each with her own page and spellings if she is linked to a member."""
    found = []
    for season_id in store.listed(connection, player.id, None):
        views = SeasonViews(connection, season_id)
        own: dict[str, Any] = {"asks_for": views.season.requests.get(player.id)}
        if member := views.season.member_of(player.id):
            own["member"] = views.member_page(member.id)
            own["spellings"] = [one.name for one in views.season.spellings(member.id)]
        found.append({**views.line(player.id), **own})
    return {"seasons": found}
