"""The routes by which a browser subscribes to notifications."""

import asyncio
from http import HTTPStatus

import sqlalchemy as sa
from fastapi import APIRouter

from tavla.rules.errors import TavlaError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import read, write
from tavla.server.players.store import device_id
from tavla.server.push import calls, store
from tavla.server.push.endpoints import origin_and_service
from tavla.server.push.keys import can_encrypt_for
from tavla.server.push.schemas import PushSubscribing, PushView
from tavla.server.tournaments.service import TournamentsDep
from tavla.server.web.dependencies import VisitorDep

router = APIRouter(prefix="/api/push")


@router.post("")
async def read_push(core: CoreDep, visitor: VisitorDep) -> PushView:
    """The device's subscription, and the server's key, which the first such request makes."""
    visitor.identified()
    key = await read(core.database, store.public_key)
    own = await read(core.database, store.of_device, visitor.device)
    return {
        "key": key or await write(core.database, store.make_key, core.clock.date()),
        "device": device_id(visitor.device or b""),
        "player": visitor.player_id,
        "subscription": (
            {"endpoint": own.endpoint, "kinds": own.kinds, "language": own.language}
            if own
            else None
        ),
    }


@router.put("", status_code=HTTPStatus.NO_CONTENT)
async def subscribe(
    new: PushSubscribing, core: CoreDep, tournaments: TournamentsDep, visitor: VisitorDep
) -> None:
    """Give this device a subscription, or change the one that it has."""
    identity, now = visitor.identified(), core.clock.date()
    core.limits.subscriptions.spend(visitor)
    if not origin_and_service(new.endpoint, core.settings.push_stand_ins):
        raise TavlaError.of("push_service")
    if not await asyncio.to_thread(can_encrypt_for, new.p256dh, new.auth):
        raise TavlaError.of("push_keys")
    waiting = await calls.read_calls(core.database, tournaments, identity, visitor.player_id, now)
    await write(core.database, store.subscribe, visitor, new, calls.begun(waiting, now), now)


@router.delete("", status_code=HTTPStatus.NO_CONTENT)
async def unsubscribe(core: CoreDep, visitor: VisitorDep) -> None:
    """End this device's subscription, if it has one."""
    identity = visitor.identified()

    def work(connection: sa.Connection) -> None:
        store.unsubscribe(connection, [visitor.device])
        store.announce_change(connection, identity)

    await write(core.database, work)
