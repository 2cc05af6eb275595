"""The database queries for the owner's page."""

import sqlalchemy as sa

from tavla.server.db.schema.people import devices, players
from tavla.server.owner.schemas import ClubView, MemberView
from tavla.server.players import keys
from tavla.server.players.profiles.search import has_words
from tavla.server.players.profiles.views import player_view
from tavla.server.players.store import is_by_invitation


def is_owner(connection: sa.Connection, code: str, device: bytes | None) -> bool:
    """Whether this is the key that `tavla owner` made last, or without one the owner's browser."""
    if code:
        return keys.find(connection, code, "owner") is not None
    return keys.is_owners_browser(connection, device)


def club(connection: sa.Connection, now: float) -> ClubView:
    """The club as it stands."""
    invitations = keys.issued(connection, "invitation")
    return {
        "by_invitation": is_by_invitation(connection),
        "players": connection.execute(sa.select(sa.func.count(players.c.name))).scalar_one(),
        "invitations": sum(not keys.has_expired(key, now) for key in invitations),
    }


def members(connection: sa.Connection, search: str, limit: int) -> list[MemberView]:
    """The players whose names have these words, barred ones too; the newest first."""
    seen = sa.select(sa.func.max(devices.c.seen_at)).where(devices.c.player_id == players.c.id)
    query = (
        sa.select(players, seen.scalar_subquery().label("seen_at"))
        .where(has_words(search))
        .order_by(players.c.created_at.desc(), players.c.id)
    )
    return [
        {"player": player_view(row), "barred": row.barred, "seen_at": row.seen_at or row.created_at}
        for row in connection.execute(query.limit(limit))
    ]
