"""What the owner does to the club and its players."""

import asyncio

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError
from tavla.club.names import checked_name
from tavla.server.core import Core
from tavla.server.owner import store
from tavla.server.owner.schemas import ClubChange, ClubView, MemberChange
from tavla.server.players.accounts import keys
from tavla.server.players.accounts import store as account_store
from tavla.server.players.accounts.schemas import KeyView
from tavla.server.players.accounts.service import AccountService
from tavla.server.web.auth import Visitor

# These are sent as messages, which may lie unread for a while.
_LINK_SECONDS = 24 * 3600
_INVITATION_SECONDS = 14 * 24 * 3600


class OwnerService:
    """The owner has his link, or the browser that `tavla` opened. An address never counts."""

    def __init__(self, core: Core, accounts: AccountService) -> None:
        self._core, self._accounts = core, accounts

    async def admit(self, sender: Visitor, key: str) -> None:
        """Refuse a sender who is not the owner."""
        if key:
            await self._accounts.guesses.count(sender, key, "owner")
        if not await asyncio.to_thread(store.is_owner, self._core.database, key, sender.device):
            raise ForbiddenError.of("not_owner")

    async def admit_browser(self, sender: Visitor, key: str) -> bool:
        """Make a browser the owner's, if it has the unused key that `tavla` opened it with."""
        device = sender.identified()
        await self._accounts.guesses.count(sender, key, "start")

        def work(connection: sa.Connection) -> bool:
            if (found := keys.find(connection, key, "start")) and not keys.has_expired(found):
                keys.use_up(connection, found)
                keys.set_owners_browser(connection, device)
            return keys.is_owners_browser(connection, device)

        return await self._accounts.change(work)

    async def change_club(self, change: ClubChange) -> ClubView:
        """Open or close the club, or withdraw its invitations."""

        def work(connection: sa.Connection) -> ClubView:
            if change.by_invitation is not None:
                account_store.set_club_setting(connection, "by_invitation", change.by_invitation)
            if change.withdraw_invitations:
                keys.withdraw(connection, "invitation")
            return store.club(connection)

        return await self._accounts.change(work)

    async def invite(self) -> KeyView:
        """An invitation for one new player."""
        seconds = _INVITATION_SECONDS
        code = await self._accounts.change(lambda c: keys.issue(c, "invitation", None, seconds))
        return {"code": code, "seconds": seconds}

    async def link(self, player_id: str) -> KeyView:
        """A device link for a player who has lost her way in."""

        def work(connection: sa.Connection) -> str:
            player = account_store.player(connection, player_id)
            return keys.issue(connection, "link", player.id, _LINK_SECONDS)

        return {"code": await self._accounts.change(work), "seconds": _LINK_SECONDS}

    async def change_member(self, change: MemberChange) -> None:
        """Rename a player, bar her or let her back in. Barring closes her sockets."""
        name = None if change.name is None else checked_name(change.name)

        def work(connection: sa.Connection) -> None:
            player = account_store.player(connection, change.player)
            if change.barred is not None:
                account_store.change_player(connection, player.id, barred=change.barred)
            if name:
                self._accounts.rename(connection, player.id, name)
            account_store.announce_account(connection, player.identity)

        await self._accounts.change(work)
