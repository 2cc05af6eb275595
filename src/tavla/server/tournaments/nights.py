"""Has a season's nights follow its changes. No tournament is loaded for that."""

from collections import defaultdict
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
    relinked = defaultdict[str | None, list[sa.Row[Any]]](list)
    for entry in entries:
        member = after.main(entry.member_id) if entry.member_id in after.members else None
        if (player_id := member.player_id if member else None) != entry.player_id:
            relinked[player_id].append(entry)
        if member and not member.name and before.main(entry.member_id).name:
            _erase_from_log(connection, entry, after.organisers)
    for player_id, hers in relinked.items():
        _set_links(connection, hers, player_id)


def _set_links(
    connection: sa.Connection, entries: list[sa.Row[Any]], player_id: str | None
) -> None:
    """All nights take the same few statements, for which other tables' moves wait."""
    former = {(entry.tournament_id, entry.id): entry.player_id for entry in entries}
    nights = [night for night, _ in former]
    hers = sa.tuple_(entrants.c.tournament_id, entrants.c.id).in_(former)
    own = entrants.update().where(entrants.c.tournament_id.in_(nights), hers)
    connection.execute(own.values(player_id=player_id))
    anew = tournaments.update().where(tournaments.c.id.in_(nights))
    connection.execute(anew.values(drawn_at=tournaments.c.revision))
    announce(connection, *(News("pairings", one) for one in {*former.values(), player_id} if one))
    sent = sa.select(*pairings.c["tournament_id", "id", "sides", "report"])
    sent = sent.where(pairings.c.tournament_id.in_(nights), pairings.c.report.is_not(None))
    for night, pairing_id, sides, report in connection.execute(sent).all():
        if former.get((night, sides[report[0]])):  # her score is not the next player's
            own = pairings.update().filter_by(tournament_id=night, id=pairing_id)
            connection.execute(own.values(report=None))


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
