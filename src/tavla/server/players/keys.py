"""Keys that let someone in: device links, recovery keys, invitations, calendars and the owner's.

All have one form, which a person can copy from paper. Only their hashes are stored.
"""

import secrets
from typing import Any, Literal

import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.club.names import name_key
from tavla.server.db.schema.people import keys

Kind = Literal["link", "recovery", "calendar", "invitation", "owner", "start", "owner_browser"]

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # without I, L, O and U
_MISREAD = str.maketrans("ilo", "110")
_GROUPS, _GROUP_LENGTH = 5, 4  # 100 bits


def key_hash(code: str) -> bytes:
    """The hash of a key as it was typed, whatever its case, spaces and dashes."""
    return hashed("".join(filter(str.isalnum, name_key(code))).translate(_MISREAD))


def issue(
    connection: sa.Connection,
    kind: Kind,
    now: float,
    player_id: str | None = None,
    seconds: float | None = None,
) -> str:
    """Store a new key, which lasts for `seconds` or for ever. It replaces the last of its kind.

    Only invitations stand side by side.
    """
    if kind != "invitation":
        withdraw(connection, kind, player_id)
    groups = ([secrets.choice(_LETTERS) for _ in range(_GROUP_LENGTH)] for _ in range(_GROUPS))
    code = "-".join(map("".join, groups))
    row = {"hash": key_hash(code), "kind": kind, "player_id": player_id, "created_at": now}
    connection.execute(
        keys.insert(), row | {"expires_at": None if seconds is None else now + seconds}
    )
    return code


def find(connection: sa.Connection, code: str, *kinds: Kind) -> sa.Row[Any] | None:
    """A key of one of these kinds. It may have expired."""
    query = keys.select().where(keys.c.hash == key_hash(code), keys.c.kind.in_(kinds))
    return connection.execute(query).first()


def has_expired(key: sa.Row[Any], now: float) -> bool:
    """Whether a key's time is over."""
    return key.expires_at is not None and key.expires_at <= now


def issued(
    connection: sa.Connection, kind: Kind, player_id: str | None = None
) -> list[sa.Row[Any]]:
    """A player's keys of a kind, or the club's. They may have expired."""
    return list(connection.execute(keys.select().filter_by(kind=kind, player_id=player_id)))


def use_up(connection: sa.Connection, key: sa.Row[Any]) -> None:
    """Remove one key."""
    connection.execute(keys.delete().filter_by(hash=key.hash))


def withdraw(connection: sa.Connection, kind: Kind, player_id: str | None = None) -> None:
    """Remove a player's keys of a kind, or the club's."""
    connection.execute(keys.delete().filter_by(kind=kind, player_id=player_id))


def set_owners_browser(connection: sa.Connection, device: bytes, now: float) -> None:
    """Let a browser's token count as the owner's key, in the place of the last that did."""
    withdraw(connection, "owner_browser")
    row = {"hash": device, "kind": "owner_browser", "created_at": now}
    connection.execute(keys.insert(), row)


def is_owners_browser(connection: sa.Connection, device: bytes | None) -> bool:
    """Whether this token is that of the browser which `tavla` opened last."""
    query = keys.select().filter_by(hash=device, kind="owner_browser")
    return device is not None and connection.execute(query).first() is not None
