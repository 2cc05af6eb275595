"""Stores a change of a season together with what follows from it in the season's nights."""

import sqlalchemy as sa

from tavla.club.season import members
from tavla.server.roster import store as roster
from tavla.server.roster.draft import Draft
from tavla.server.tournaments.nights import follow_season


def save(connection: sa.Connection, draft: Draft) -> None:
    """Store a draft, and have the nights follow it."""
    draft.save(connection)
    follow_season(connection, draft.before, draft.after)


def anonymise(connection: sa.Connection, persons: set[str], within: roster.Column) -> None:
    """Erase these persons' names and links where `within` holds, and those of all merged with them.

    The caller excludes all other changes of seasons, by the lock of the accounts.
    """
    while found := roster.seasons_with(connection, persons, within):
        for season_id in sorted(found):
            draft = Draft(connection, season_id)
            persons = persons | members.anonymise(draft.after, persons)
            save(connection, draft)
