"""The rules for organisers, which are the same in a tournament and in a season."""

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, NotFoundError
from tavla.rules.errors import TavlaError
from tavla.server.players.profiles.search import player_by_name
from tavla.server.tournaments.store.loading import players_of
from tavla.server.web.auth import Visitor
from tavla.server.web.limits import Limits

Organisers = frozenset[str]
"""Their players' IDs."""

_MOST = 20


def require_organiser(organisers: Organisers, player_id: str | None) -> None:
    """Refuse anyone else."""
    if player_id not in organisers:
        raise ForbiddenError.of("not_organiser")


def acting_player(
    organisers: Organisers, visitor: Visitor, limits: Limits, *, is_joining: bool
) -> str:
    """The player who sends an action. It counts against her limit, unless she organises."""
    if visitor.player_id is None:
        raise NotFoundError.of("no_player") if is_joining else ForbiddenError.of("not_organiser")
    if visitor.player_id not in organisers:
        limits.offers.spend(visitor)
    return visitor.player_id


def with_organiser(connection: sa.Connection, organisers: Organisers, name: str) -> Organisers:
    """These organisers, and the player of this name."""
    if (player := player_by_name(connection, name)).barred:
        raise ConflictError.of("organiser_barred", name=player.name)
    if _count_able(connection, more := organisers | {player.id}) > _MOST:
        raise TavlaError.of("organisers", most=_MOST)
    return more


def without_organiser(
    connection: sa.Connection, organisers: Organisers, player_id: str
) -> Organisers:
    """These organisers but one. One must be left who is neither deleted nor barred."""
    if not _count_able(connection, fewer := organisers - {player_id}):
        raise TavlaError.of("organisers", most=_MOST)
    return fewer


def _count_able(connection: sa.Connection, organisers: Organisers) -> int:
    return sum(bool(one.name) and not one.barred for one in players_of(connection, organisers))
