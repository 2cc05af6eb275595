"""The queries of subscriptions and of the server's key. Each runs in the caller's transaction."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from tavla.rules.errors import TavlaError
from tavla.server.db.schema.people import devices, players
from tavla.server.db.schema.push import keys, subscriptions
from tavla.server.db.transactions import lock
from tavla.server.news.bus import News, announce
from tavla.server.players.club import confirm_sender
from tavla.server.push.keys import new_key
from tavla.server.push.schemas import PushSubscribing
from tavla.server.web.auth import Visitor

MOST_FOR_A_PLAYER = 10
MOST_NAMELESS = 5000  # in all, since a token is free to make

Subscription = sa.Row[Any]

_LOCK = b"push"
_IDENTITY = sa.func.coalesce(players.c.identity, subscriptions.c.device)
_WITH_HOLDER = subscriptions.outerjoin(
    devices, devices.c.token_hash == subscriptions.c.device
).outerjoin(players)
_IS_REFUSED = sa.exists().where(
    devices.c.token_hash == subscriptions.c.device,
    devices.c.player_id == players.c.id,
    devices.c.signed_out | players.c.barred,
)


def public_key(connection: sa.Connection) -> str | None:
    """The key for which browsers subscribe, once there is one."""
    oldest: str | None = connection.scalar(sa.select(keys.c.public).order_by(keys.c.created_at))
    return oldest


def make_key(connection: sa.Connection, now: float) -> str:
    """The same, which is made now unless another process was first."""
    lock(connection, _LOCK)
    if (public := public_key(connection)) is None:
        public, private = new_key()
        connection.execute(keys.insert(), {"public": public, "private": private, "created_at": now})
    return public


def subscribers(connection: sa.Connection) -> set[bytes]:
    """The identities that have a subscription."""
    return set(connection.scalars(sa.select(_IDENTITY).select_from(_WITH_HOLDER)))


def of_device(connection: sa.Connection, device: bytes | None) -> Subscription | None:
    """A device's subscription."""
    return connection.execute(subscriptions.select().filter_by(device=device)).first()


def of_identity(connection: sa.Connection, identity: bytes) -> Sequence[Subscription]:
    """An identity's subscriptions, each with its private key, and its player if she has a name."""
    own = sa.select(devices.c.token_hash).join(players).where(players.c.identity == identity)
    candidates = [identity, *connection.scalars(own)]
    query = (
        sa.select(subscriptions, keys.c.private, players.c.barred)
        .add_columns(*devices.c["player_id", "signed_out"])
        .select_from(_WITH_HOLDER.join(keys, keys.c.public == subscriptions.c.server_key))
        .where(subscriptions.c.device.in_(candidates), _IDENTITY.in_([identity]))
    )
    return connection.execute(query).all()


def subscribe(
    connection: sa.Connection,
    visitor: Visitor,
    new: PushSubscribing,
    waiting: Mapping[str, float],
    now: float,
) -> None:
    """Store a device's subscription. A first one is told nothing of the calls that are `waiting`.

    An address is one browser's, so whoever had it before loses it.
    """
    confirm_sender(connection, visitor)
    lock(connection, _LOCK)
    if not connection.scalar(sa.select(keys.select().filter_by(public=new.key).exists())):
        raise TavlaError.of("push_keys")
    device, old = subscriptions.c.device, of_device(connection, visitor.device)
    _delete(connection, (subscriptions.c.endpoint == new.endpoint) & (device != visitor.device))
    row = new.model_dump(exclude={"key"}) | {"server_key": new.key}
    untried = {"created_at": now, "failures": 0, "paused_until": 0}
    if old and old.endpoint != new.endpoint:
        row |= untried
    if not (old and _change(connection, device == visitor.device, **row)):
        row |= {"device": visitor.device, "told": dict(waiting), "revision": _new_revision()}
        connection.execute(subscriptions.insert(), row | untried)
    _drop_oldest(connection, visitor.player_id)
    announce_change(connection, visitor.identified())


def unsubscribe(connection: sa.Connection, ended: Iterable[bytes | None]) -> None:
    """End the subscriptions of these devices."""
    _delete(connection, subscriptions.c.device.in_(ended))


def drop(connection: sa.Connection, gone: Subscription) -> None:
    """End a subscription that its service no longer knows, unless it has been renewed since."""
    _delete(connection, subscriptions.c.endpoint == gone.endpoint)


def set_told(connection: sa.Connection, seen: Subscription, told: Mapping[str, float]) -> bool:
    """Store what a device has been told, if it is as it was `seen` and may still be told things."""
    same = (subscriptions.c.device == seen.device) & (subscriptions.c.revision == seen.revision)
    return _change(connection, same & ~_IS_REFUSED, told=dict(told))


def add_told(connection: sa.Connection, device: bytes, told: Mapping[str, float]) -> None:
    """Have a device told nothing of these calls."""
    which = subscriptions.c.device == device
    _change(connection, which, told=_locked_told(connection, which) | dict(told))


def note_answer(
    connection: sa.Connection,
    sent_to: Subscription,
    failures: int,
    paused_until: float,
    untold: Iterable[str] = (),
) -> None:
    """Store how a message has fared. The `untold` calls are told again after the pause."""
    which = subscriptions.c.device == sent_to.device
    told = _locked_told(connection, which)
    _change(connection, which, told={key: told[key] for key in told.keys() - untold})
    which &= subscriptions.c.endpoint == sent_to.endpoint
    _change(connection, which, failures=failures, paused_until=paused_until)


def announce_change(connection: sa.Connection, *identities: bytes) -> None:
    """Have every process read these identities' subscriptions again."""
    announce(connection, *(News("push", identity.hex()) for identity in identities))


def _locked_told(connection: sa.Connection, which: sa.ColumnElement[bool]) -> dict[str, float]:
    return connection.scalar(sa.select(subscriptions.c.told).where(which).with_for_update()) or {}


def _change(connection: sa.Connection, which: sa.ColumnElement[bool], **columns: object) -> bool:
    change = subscriptions.update().where(which).values(revision=_new_revision(), **columns)
    return bool(connection.execute(change).rowcount)


def _new_revision() -> str:
    return secrets.token_hex(8)


def _delete(connection: sa.Connection, which: sa.ColumnElement[bool]) -> None:
    connection.execute(subscriptions.delete().where(which))


def _drop_oldest(connection: sa.Connection, player_id: str | None) -> None:
    """A browser whose storage was erased leaves its subscription behind, so the newest stay."""
    query = sa.select(subscriptions.c.device).select_from(_WITH_HOLDER)
    query = query.where(devices.c.player_id == player_id).order_by(-subscriptions.c.created_at)
    most = MOST_FOR_A_PLAYER if player_id else MOST_NAMELESS
    unsubscribe(connection, connection.scalars(query.offset(most)).all())
