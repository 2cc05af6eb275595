"""What a player does with her account. The owner's page calls this too."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import sqlalchemy as sa

from tavla.api.errors import ConflictError, ForbiddenError
from tavla.club.names import checked_name
from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.players import keys, store
from tavla.server.players.accounts import views
from tavla.server.players.accounts.schemas import KeyHolderView, KeyView, Naming
from tavla.server.players.belongings import Belongings, Player
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.players.profiles.views import player_view
from tavla.server.web.auth import Visitor
from tavla.server.web.devices import identified

Result = TypeVar("Result")
_REMEMBERED_KEYS = 1000


class AccountService:
    """Each change is one transaction, in which its sender is looked up again.

    So a device that was signed out a moment ago changes nothing.
    """

    def __init__(self, core: Core, features: Sequence[Belongings]) -> None:
        self._core, self._features, self._now = core, features, core.clock.date
        self._limit = core.limits.new_players
        self._right_keys: deque[bytes] = deque(maxlen=_REMEMBERED_KEYS)

    async def change(self, work: Callable[[sa.Connection], Result]) -> Result:
        """Run `work` on a thread, in a transaction that no other change of an account overlaps."""

        def run() -> Result:
            with store.changing(self._core.database) as connection:
                return work(connection)

        return await asyncio.to_thread(run)

    async def count_guess(self, visitor: Visitor, code: str, *kinds: keys.Kind) -> None:
        """Count an attempt with a key before it is looked up, so over the limit all are refused.

        One that has been right before is no guess. The owner's comes with each of his requests.
        """
        if keys.key_hash(code) not in self._right_keys:
            self._core.limits.key_guesses.spend(visitor)
            if await read(self._core.database, keys.find, code, *kinds):
                self._right_keys.append(keys.key_hash(code))

    async def choose_name(self, visitor: Visitor, naming: Naming, label: str) -> PlayerView:
        """Make the visitor a player, or change her name, her picture or her mark as a bot."""
        visitor.identified()
        name = None if naming.name is None else checked_name(naming.name)
        if name or naming.bot is not None:
            self._limit.spend(visitor)
        if naming.invitation is not None:
            await self.count_guess(visitor, naming.invitation, "invitation")

        def work(connection: sa.Connection) -> PlayerView:
            sender = identified(connection, visitor)
            player_id = sender.player_id or self._enrol(
                connection, sender, name, naming.invitation, label
            )
            if naming.avatar is not None:
                store.change_player(connection, player_id, avatar=naming.avatar)
            if naming.bot is not None:
                _mark(connection, store.player(connection, player_id), bot=naming.bot)
            if name:
                store.rename(connection, player_id, name)
            if name or naming.bot is not None:
                self.refresh(connection, player_id)
            else:
                store.announce_account(connection, sender.identified())
            return player_view(store.player(connection, player_id))

        return await self.change(work)

    def refresh(self, connection: sa.Connection, player_id: str) -> None:
        """Tell the features and her devices that a player's row has changed."""
        player = store.player(connection, player_id)
        for feature in self._features:
            feature.refresh(connection, player)
        store.announce_account(connection, player.identity)

    async def new_key(
        self, kind: keys.Kind, seconds: float | None, holder: Callable[[sa.Connection], str | None]
    ) -> KeyView:
        """A new key for the player whose ID `holder` looks up, or else for the club."""
        code = await self.change(lambda c: keys.issue(c, kind, self._now(), holder(c), seconds))
        return {"code": code, "seconds": seconds}

    async def key_holder(self, visitor: Visitor, code: str) -> KeyHolderView:
        """Whose device the visitor would become with a key. This uses nothing up."""
        device = visitor.identified()
        await self.count_guess(visitor, code, "link", "recovery")

        def work(connection: sa.Connection) -> KeyHolderView:
            _, player = self._key_and_player(connection, code)
            opposed = store.opposed_tables(connection, device, player.identity)
            return {
                "player": player_view(player),
                "opposed": 0 if visitor.player_id else len(opposed),
            }

        return await read(self._core.database, work)

    async def add_device(self, visitor: Visitor, code: str, label: str) -> PlayerView:
        """Make the visitor's token a device of the key's player, with its matches."""
        device = visitor.identified()
        await self.count_guess(visitor, code, "link", "recovery")
        self._limit.spend(visitor)

        def work(connection: sa.Connection) -> PlayerView:
            key, player = self._key_and_player(connection, code)
            if (own := identified(connection, visitor).player_id) == player.id:
                return player_view(player)  # the link stays good for the device it was meant for
            if own:
                raise ConflictError.of("other_player", name=store.player(connection, own).name)
            if key.kind == "link":
                keys.use_up(connection, key)
            store.add_device(connection, player.id, device, label, self._now())
            for feature in self._features:
                feature.join(connection, device, player)
            store.announce_account(connection, device, player.identity)
            return player_view(player)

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

        await self.change(work)

    async def export(self, sender: Visitor) -> str:
        """All that is kept about a player, as JSON. A barred one gets it too."""
        database = self._core.database
        visitor = await read(database, lambda c: identified(c, sender, even_barred=True))
        self._limit.spend(visitor)
        return await read(database, views.export, visitor, self._features)

    async def delete(self, sender: Visitor) -> None:
        """Erase a player, also a barred one, and give up her seats. Her opponents' results stay."""

        def work(connection: sa.Connection) -> None:
            visitor = identified(connection, sender, even_barred=True)
            player = store.player(connection, visitor.as_player())
            for feature in self._features:
                feature.erase(connection, player)
            store.erase_player(connection, player.id)
            store.announce_account(connection, player.identity)

        await self.change(work)

    def _enrol(
        self,
        connection: sa.Connection,
        sender: Visitor,
        name: str | None,
        code: str | None,
        label: str,
    ) -> str:
        if not name:
            raise TavlaError.of("name_empty")
        device, now = sender.identified(), self._now()
        if store.is_by_invitation(connection):
            if code is None:
                raise ForbiddenError.of("by_invitation")
            invitation = keys.find(connection, code, "invitation")
            if invitation is None or keys.has_expired(invitation, now):
                raise ForbiddenError.of("invitation_used")
            keys.use_up(connection, invitation)
        player_id = store.add_player(connection, device, name, now)
        store.add_device(connection, player_id, device, label, now)
        return player_id

    def _key_and_player(self, connection: sa.Connection, code: str) -> tuple[sa.Row[Any], Player]:
        if (key := keys.find(connection, code, "link", "recovery")) is None:
            raise ForbiddenError.of("unknown_key")
        if keys.has_expired(key, self._now()):
            raise ForbiddenError.of("link_expired")
        if (player := store.player(connection, key.player_id)).barred:
            raise ForbiddenError.of("barred")
        return key, player


def _mark(connection: sa.Connection, player: Player, *, bot: bool) -> None:
    """A bot's rating never enters the people's ranking, unless the owner removes the mark."""
    if (player.bot and not bot) and (
        player.marked_by_owner or player.experience or store.has_rated_table(connection, player.id)
    ):
        raise ForbiddenError.of("bot_stays")
    store.change_player(connection, player.id, bot=bot)
