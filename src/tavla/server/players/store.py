"""The database queries for a player and her devices. Each runs in the caller's transaction."""

import contextlib
import secrets
from collections.abc import Iterator, Sequence
from typing import Any, Literal

import sqlalchemy as sa

from tavla.api.errors import ConflictError, NotFoundError
from tavla.club.names import name_key, search_key
from tavla.club.rating import Standing
from tavla.server.db.schema import seats, tables
from tavla.server.db.schema.people import club_settings, devices, keys, players
from tavla.server.db.transactions import lock, transaction
from tavla.server.news.bus import News, announce

ClubSetting = Literal["by_invitation", "public_url"]

AVATARS = 12

_LOCK = b"players"


@contextlib.contextmanager
def changing(database: sa.Engine) -> Iterator[sa.Connection]:
    """A transaction that no other change of an account overlaps, so what it has checked holds."""
    with transaction(database) as connection:
        lock(connection, _LOCK)
        yield connection


def hold_accounts(connection: sa.Connection) -> None:
    """Keep every account as it is until the transaction ends."""
    lock(connection, _LOCK, shared=True)


def announce_account(connection: sa.Connection, *identities: bytes) -> None:
    """Have these identities' pages read their account again, and their sockets be checked."""
    announce(connection, *(News("account", identity.hex()) for identity in identities))


def player(connection: sa.Connection, player_id: str) -> sa.Row[Any]:
    """A player's row. One who is unknown or has deleted herself is refused."""
    query = players.select().where(players.c.id == player_id, players.c.name.is_not(None))
    if (row := connection.execute(query).first()) is None:
        raise NotFoundError.of("unknown_player")
    return row


def player_with_device(connection: sa.Connection, device: bytes | None) -> sa.Row[Any] | None:
    """The row of the player whose device a token is or was, unless she has deleted herself."""
    query = sa.select(players).join(devices).where(devices.c.token_hash == device)
    return connection.execute(query).first()


def add_player(connection: sa.Connection, identity: bytes, name: str, now: float) -> str:
    """Add a player, and return her ID."""
    player_id = secrets.token_hex(8)
    row = {"id": player_id, "identity": identity, "created_at": now}
    row |= _free_name(connection, player_id, name) | Standing()._asdict()
    connection.execute(
        players.insert(), row | {"avatar": secrets.randbelow(AVATARS), "barred": False}
    )
    return player_id


def change_player(connection: sa.Connection, player_id: str, **columns: object) -> None:
    """Set columns of a player's row."""
    connection.execute(players.update().filter_by(id=player_id).values(columns))


def rename(connection: sa.Connection, player_id: str, name: str) -> None:
    """Give a player a name that no other has."""
    change_player(connection, player_id, **_free_name(connection, player_id, name))


def erase_player(connection: sa.Connection, player_id: str) -> None:
    """Leave only what her opponents' ratings need. Her tokens become those of new visitors."""
    for part in (devices, keys):
        connection.execute(part.delete().filter_by(player_id=player_id))
    identity = secrets.token_bytes(32)
    names = dict.fromkeys(["name", "name_key", "search_key"])
    blank = {"avatar": 0, "bot": False, "marked_by_owner": False}
    change_player(connection, player_id, identity=identity, **names, **blank)


def devices_of(connection: sa.Connection, player_id: str) -> Sequence[sa.Row[Any]]:
    """A player's devices that are signed in, the oldest first."""
    query = devices.select().filter_by(player_id=player_id, signed_out=False)
    return connection.execute(query.order_by("created_at")).all()


def device_id(token_hash: bytes) -> str:
    """What a player's list of devices calls one."""
    return token_hash[:8].hex()


def device_of(connection: sa.Connection, player_id: str, wanted_id: str) -> bytes:
    """The token's hash of one of a player's devices. Another player's is unknown."""
    for device in devices_of(connection, player_id):
        if device_id(device.token_hash) == wanted_id:
            return bytes(device.token_hash)
    raise NotFoundError.of("unknown_device")


def add_device(
    connection: sa.Connection, player_id: str, device: bytes, label: str, now: float
) -> None:
    """Let a token act as a player."""
    row = {"token_hash": device, "player_id": player_id, "created_at": now, "label": label}
    connection.execute(devices.insert(), row | {"signed_out": False})


def linked_at(connection: sa.Connection, device: bytes) -> float:
    """When a device became its player's."""
    query = sa.select(devices.c.created_at).filter_by(token_hash=device)
    return float(connection.scalars(query).one())


def change_device(connection: sa.Connection, device: bytes | None, **columns: object) -> None:
    """Set columns of a device's row."""
    connection.execute(devices.update().filter_by(token_hash=device).values(columns))


def opposed_tables(connection: sa.Connection, device: bytes, identity: bytes) -> list[str]:
    """The tables at which a nameless device is the opponent of the player with this identity."""
    hers = sa.select(seats.c.table_id).filter_by(identity=identity)
    query = sa.select(seats.c.table_id).where(seats.c.identity == device)
    return list(connection.scalars(query.intersect(hers)))


def has_rated_table(connection: sa.Connection, player_id: str) -> bool:
    """Whether a player has or had a seat at a rated table, finished or not."""
    hers = sa.exists().where(seats.c.player_id == player_id, seats.c.table_id == tables.c.id)
    return bool(connection.scalar(sa.select(hers.where(tables.c.rated))))


def club_setting(connection: sa.Connection, name: ClubSetting) -> Any:
    """What the owner has chosen, or None."""
    return connection.scalar(sa.select(club_settings.c.value).filter_by(name=name))


def set_club_setting(connection: sa.Connection, name: ClubSetting, value: object) -> None:
    """Store a choice of the owner."""
    lock(connection, _LOCK)
    connection.execute(club_settings.delete().filter_by(name=name))
    connection.execute(club_settings.insert(), {"name": name, "value": value})


def has_players(connection: sa.Connection) -> bool:
    """Whether anyone has a name here. Until then there is no club to show."""
    return bool(connection.scalar(sa.select(sa.exists().where(players.c.name.is_not(None)))))


def is_by_invitation(connection: sa.Connection) -> bool:
    """Whether a new player needs an invitation."""
    return bool(club_setting(connection, "by_invitation"))


def _free_name(connection: sa.Connection, player_id: str, name: str) -> dict[str, str]:
    holder = connection.scalar(sa.select(players.c.id).filter_by(name_key=name_key(name)))
    if holder not in (None, player_id):
        raise ConflictError.of("name_taken", name=name)
    return {"name": name, "name_key": name_key(name), "search_key": search_key(name)}
