"""Has a season's nights follow its changes. No tournament is loaded for that."""

from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from tavla.club.season import members
from tavla.club.season.model import Season
from tavla.server.db.schema.tournaments import entrants, pairings, tournament_log, tournaments
from tavla.server.news.bus import News, announce
from tavla.server.tournaments.store.revisions import raise_revisions

_HER_OWN_LINES = ("join", "ask", "agree")


def follow_season(
    connection: sa.Connection, before: Season, after: Season, *, but: str | None = None
) -> None:
    """Call this once the season is stored, and before taking any other lock.

    A link moves no rating by itself, and a rated score stays with the players that it has.
    """
    changed = members.changed(before, after)
    old, new = ((s.name, s.listed, s.organisers, s.requests) for s in (before, after))
    if not changed and old == new:
        return
    nights = (tournaments.c.season_id == after.id) & tournaments.c.id.is_distinct_from(but)
    query = sa.select(entrants).join(tournaments).where(nights, entrants.c.member_id.in_(changed))
    entries = connection.execute(query).all()
    theirs = tournaments.c.id.in_({entry.tournament_id for entry in entries})
    raise_revisions(connection, theirs if old == new else nights, listed=after.listed)
    for entry in entries:
        member = after.main(entry.member_id) if entry.member_id in after.members else None
        if (player_id := member.player_id if member else None) != entry.player_id:
            _set_link(connection, entry, player_id)
        if member and not member.name and before.main(entry.member_id).name:
            _erase_from_log(connection, entry, after.organisers)


def _set_link(connection: sa.Connection, entry: sa.Row[Any], player_id: str | None) -> None:
    night = entry.tournament_id
    own = entrants.update().filter_by(tournament_id=night, id=entry.id)
    connection.execute(own.values(player_id=player_id))
    anew = tournaments.update().filter_by(id=night).values(drawn_at=tournaments.c.revision)
    connection.execute(anew)
    announce(connection, *(News("pairings", one) for one in (entry.player_id, player_id) if one))
    if entry.player_id:  # a score that she has sent is not the next player's
        sent = sa.select(*pairings.c["id", "sides", "report"]).filter_by(tournament_id=night)
        found = connection.execute(sent.where(pairings.c.report.is_not(None)))
        hers = pairings.c.id.in_([row.id for row in found if row.sides[row.report[0]] == entry.id])
        connection.execute(
            pairings.update().filter_by(tournament_id=night).where(hers).values(report=None)
        )


def _erase_from_log(
    connection: sa.Connection, entry: sa.Row[Any], organisers: Collection[str]
) -> None:
    """Whoever was linked to the entry, or has asked to be, would give her name away."""
    lines = connection.execute(
        tournament_log.select().filter_by(tournament_id=entry.tournament_id)
    ).all()
    about_her = {line.revision for line in lines if entry.id in line.entry.get("entrants", ())}
    hers = {entry.player_id}
    for line in (line for line in lines if line.revision in about_her):
        hers.add(
            line.player_id if line.entry["kind"] in _HER_OWN_LINES else line.entry.get("player")
        )
    hers.discard(None)
    for line in (line for line in lines if hers & {line.player_id, line.entry.get("player")}):
        is_organising = line.player_id in organisers and line.revision not in about_her
        by = line.player_id if is_organising or line.player_id not in hers else None
        kept = {k: value for k, value in line.entry.items() if k != "player" or value not in hers}
        own = tournament_log.update().filter_by(tournament_id=line.tournament_id)
        connection.execute(own.filter_by(revision=line.revision), {"player_id": by, "entry": kept})
