"""Has a season's nights follow its changes. No tournament is loaded for that."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from tavla.club.season import members
from tavla.club.season.model import Season
from tavla.server.db.schema.tournaments import entrants, pairings, tournament_log, tournaments
from tavla.server.news.bus import News, announce
from tavla.server.tournaments.schemas.log import LogEntry
from tavla.server.tournaments.store.revisions import raise_revisions

# The kinds of line in a log that only an entry's player makes, and those that others make too.
_BY_HER = ("join", "ask", "agree")
_BY_HER_OR_OTHERS = (
    "report",
    "confirm",
    "accept",
    "dispute",
    "table",
    "clear",
    "withdraw",
    "unlink",
)


def follow_season(
    connection: sa.Connection, before: Season, after: Season, *, but: str | None = None
) -> None:
    """Have the nights, `but` one, show a season's change, and take over its links and erasures.

    Call this once the season is stored, and before taking any other lock. A link moves no rating
    by itself, and a rated score stays with the players that it has.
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
    """Link these entries to a player, or to none, in few statements, since other writes wait."""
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
    """Take out of a night's log all players who were linked to an entry, or have asked to be.

    A link that was made in the season leaves no line, so what she did as a player counts too.
    """
    own_lines = tournament_log.select().filter_by(tournament_id=entry.tournament_id)
    lines = connection.execute(own_lines).all()
    linked = sa.select(entrants.c.player_id).filter_by(tournament_id=entry.tournament_id)
    others = {*organisers, *connection.scalars(linked)}
    about_her = {line.revision for line in lines if entry.id in _entrants_of(line.entry)}
    hers = {entry.player_id}
    for line in (line for line in lines if line.revision in about_her):
        kind = line.entry["kind"]
        is_hers = kind in _BY_HER or (kind in _BY_HER_OR_OTHERS and line.player_id not in others)
        hers.add(line.player_id if is_hers else line.entry.get("player"))
    hers.discard(None)
    for line in (line for line in lines if hers & {line.player_id, line.entry.get("player")}):
        is_organising = line.player_id in organisers and line.revision not in about_her
        by = line.player_id if is_organising or line.player_id not in hers else None
        kept = {k: value for k, value in line.entry.items() if k != "player" or value not in hers}
        own = tournament_log.update().filter_by(tournament_id=line.tournament_id)
        connection.execute(own.filter_by(revision=line.revision), {"player_id": by, "entry": kept})


def _entrants_of(entry: LogEntry) -> Collection[int | None]:
    return entry["match"]["entrants"] if "match" in entry else entry.get("entrants", ())
