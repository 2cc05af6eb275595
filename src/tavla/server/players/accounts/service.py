"""What a player does with her account. The owner's page calls this too."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Callable
from typing import Any, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError, StoreError
from tavla.club.names import checked_name
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import snapshot
from tavla.server.players.accounts import keys, store
from tavla.server.players.accounts.guesses import Guesses
from tavla.server.players.accounts.schemas import AVATARS, KeyHolderView, KeyView, Naming
from tavla.server.players.profiles.views import player_view
from tavla.server.study import belongings as studies
from tavla.server.tables import belongings as seats
from tavla.server.tables.talk.store import erase_remarks
from tavla.server.tournaments import store as tournaments
from tavla.server.web.auth import Visitor
from tavla.server.web.devices import identified

Result = TypeVar("Result")


class AccountService:
    """Each change is one transaction, in which its sender is looked up again.

    So a device that was signed out a moment ago changes nothing.
    """

    def __init__(self, core: Core) -> None:
        self._core = core
        self.guesses = Guesses(core)
        self.limit = core.limits.new_players

    async def change(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work` on a thread, in a transaction that no other change of an account overlaps."""

        def run() -> Result:
            with store.changing(self._core.database) as connection:
                return work(connection)

        return await asyncio.to_thread(run)

    async def note_visit(self, visitor: Visitor) -> None:
        """Note that a player's device has opened the page."""
        with contextlib.suppress(StoreError):  # a full disk must not keep her from the page
            await self.change(lambda c: store.change_device(c, visitor.device, seen_at=time.time()))

    async def choose_name(self, visitor: Visitor, naming: Naming, label: str) -> str:
        """Make the visitor a player, or change her name or picture. Returns her ID."""
        visitor.identified()
        name = None if naming.name is None else checked_name(naming.name)
        if name:
            self.limit.spend(visitor)
        if naming.invitation is not None:
            await self.guesses.count(visitor, naming.invitation, "invitation")

        def work(connection: sa.Connection) -> str:
            sender = identified(connection, visitor)
            player_id = sender.player_id or _enrol(connection, sender, name, naming, label)
            if naming.avatar is not None:
                store.change_player(connection, player_id, avatar=naming.avatar)
            if name:
                self.rename(connection, player_id, name)
            store.announce_account(connection, sender.identified())
            return player_id

        return await self.change(work)

    def rename(self, connection: sa.Connection, player_id: str, name: str) -> None:
        """Give a player a checked name, also at her tables."""
        if (player := store.player(connection, player_id)).name != name:
            store.rename(connection, player_id, name)
            seats.rename(connection, player, name)

    async def new_key(self, visitor: Visitor, kind: keys.Kind, seconds: float | None) -> KeyView:
        """A device link or a recovery key, in the place of her last."""
        code = await self.change(
            lambda c: keys.issue(c, kind, identified(c, visitor).as_player(), seconds)
        )
        return {"code": code, "seconds": seconds}

    async def key_holder(self, visitor: Visitor, code: str) -> KeyHolderView:
        """Whose device the visitor would become with a key. This uses nothing up."""
        device = visitor.identified()
        await self.guesses.count(visitor, code, "link", "recovery")

        def read() -> KeyHolderView:
            with snapshot(self._core.database) as connection:
                _, player = _key_and_player(connection, code)
                opposed = (
                    [] if visitor.player_id else seats.between(connection, device, player.identity)
                )
                return {"player": player_view(player), "opposed": len(opposed)}

        return await asyncio.to_thread(read)

    async def add_device(self, visitor: Visitor, code: str, label: str) -> str:
        """Make the visitor's token a device of the key's player, with its matches. Gives her ID."""
        device = visitor.identified()
        await self.guesses.count(visitor, code, "link", "recovery")
        self.limit.spend(visitor)

        def work(connection: sa.Connection) -> str:
            key, player = _key_and_player(connection, code)
            if (own := identified(connection, visitor).player_id) == player.id:
                return str(player.id)  # the link stays good for the device that it was meant for
            if own:
                raise ConflictError.of("other_player", name=store.player(connection, own).name)
            if key.kind == "link":
                keys.use_up(connection, key)
            store.add_device(connection, player.id, device, label)
            studies.join(connection, device, player.identity)
            seats.join(connection, device, player.identity)
            store.announce_account(connection, device, player.identity)
            return str(player.id)

        return await self.change(work)

    async def sign_out(self, visitor: Visitor, device_id: str) -> None:
        """End one of her devices. If it is another, so do the links that it may have made."""

        def work(connection: sa.Connection) -> None:
            sender = identified(connection, visitor)
            device = store.device_of(connection, sender.as_player(), device_id)
            store.change_device(connection, device, signed_out=True)
            store.announce_account(connection, sender.identified())
            if device != visitor.device:
                keys.withdraw(connection, "link", sender.player_id)
                seats.end_recovery(connection, sender.identified())

        await self.change(work)

    async def delete(self, visitor: Visitor) -> None:
        """Erase a player, and give up her seats. Her opponents keep their results."""

        def work(connection: sa.Connection) -> None:
            player = store.player(connection, identified(connection, visitor).as_player())
            erase_remarks(connection, player.identity)
            studies.erase(connection, player.identity)
            tournaments.erase_player(connection, player.id)
            store.erase_player(connection, player.id)
            seats.leave_all(connection, player)
            store.announce_account(connection, player.identity)

        await self.change(work)


def _enrol(
    connection: sa.Connection, sender: Visitor, name: str | None, naming: Naming, label: str
) -> str:
    if not name:
        raise TavlaError.of("name_empty")
    if store.is_by_invitation(connection):
        if naming.invitation is None:
            raise ForbiddenError.of("by_invitation")
        invitation = keys.find(connection, naming.invitation, "invitation")
        if invitation is None or keys.has_expired(invitation):
            raise ForbiddenError.of("invitation_used")
        keys.use_up(connection, invitation)
    key = sender.identified()
    player_id = store.add_player(connection, key, name, secrets.randbelow(AVATARS))
    store.add_device(connection, player_id, key, label)
    return player_id


def _key_and_player(connection: sa.Connection, code: str) -> tuple[sa.Row[Any], sa.Row[Any]]:
    if (key := keys.find(connection, code, "link", "recovery")) is None:
        raise ForbiddenError.of("unknown_key")
    if keys.has_expired(key):
        raise ForbiddenError.of("link_expired")
    if (player := store.player(connection, key.player_id)).barred:
        raise ForbiddenError.of("barred")
    return key, player
