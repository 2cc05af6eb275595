"""What the owner does to the club and its players."""

import sqlalchemy as sa

from tavla.api.errors import ForbiddenError
from tavla.club.names import checked_name
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.news.bus import News, announce
from tavla.server.owner import store
from tavla.server.owner.schemas import ClubChange, ClubView, MemberChange
from tavla.server.players import keys
from tavla.server.players import store as account_store
from tavla.server.players.accounts.schemas import KeyView
from tavla.server.players.accounts.service import AccountService
from tavla.server.web.auth import Visitor

# These are sent as messages, which may lie unread for a while.
_LINK_SECONDS = 24 * 3600
_INVITATION_SECONDS = 14 * 24 * 3600


class OwnerService:
    """The owner has his link, or the browser that `tavla` opened. An address never counts."""

    def __init__(self, core: Core, accounts: AccountService) -> None:
        self._core, self._accounts, self._now = core, accounts, core.clock.date

    async def admit(self, sender: Visitor, key: str) -> None:
        """Refuse a sender who is not the owner."""
        if key:
            await self._accounts.guesses.count(sender, key, "owner")
        if not await read(self._core.database, lambda c: store.is_owner(c, key, sender.device)):
            raise ForbiddenError.of("not_owner")

    async def admit_browser(self, sender: Visitor, key: str) -> bool:
        """Make a browser the owner's, if it has the unused key that `tavla` opened it with."""
        device = sender.identified()
        await self._accounts.guesses.count(sender, key, "start")

        def work(connection: sa.Connection) -> bool:
            found = keys.find(connection, key, "start")
            if found and not keys.has_expired(found, self._now()):
                keys.use_up(connection, found)
                keys.set_owners_browser(connection, device, self._now())
            return keys.is_owners_browser(connection, device)

        return await self._accounts.change(work)

    async def change_club(self, change: ClubChange) -> ClubView:
        """Open or close the club, or withdraw its invitations."""

        def work(connection: sa.Connection) -> ClubView:
            if change.by_invitation is not None:
                account_store.set_club_setting(connection, "by_invitation", change.by_invitation)
                announce(connection, News("account"), News("lobby"))
            if change.withdraw_invitations:
                keys.withdraw(connection, "invitation")
            return store.club(connection, self._now())

        return await self._accounts.change(work)

    async def invite(self) -> KeyView:
        """An invitation for one new player."""
        now, seconds = self._now(), _INVITATION_SECONDS
        code = await self._accounts.change(
            lambda c: keys.issue(c, "invitation", now, None, seconds)
        )
        return {"code": code, "seconds": seconds}

    async def link(self, player_id: str) -> KeyView:
        """A device link for a player who has lost her way in."""

        def work(connection: sa.Connection) -> str:
            player = account_store.player(connection, player_id)
            return keys.issue(connection, "link", self._now(), player.id, _LINK_SECONDS)

        return {"code": await self._accounts.change(work), "seconds": _LINK_SECONDS}

    async def change_member(self, change: MemberChange) -> None:
        """Rename a player, bar her or let her back in. Barring closes her sockets."""
        name = None if change.name is None else checked_name(change.name)

        def work(connection: sa.Connection) -> None:
            player = account_store.player(connection, change.player)
            if change.barred is not None:
                account_store.change_player(connection, player.id, barred=change.barred)
            if name:
                account_store.rename(connection, player.id, name)
            self._accounts.refresh(connection, player.id)

        await self._accounts.change(work)
