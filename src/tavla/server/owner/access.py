"""The owner opens the server to the home network, or gives it a public address."""

import asyncio
import contextlib
import re

from tavla.rules.errors import TavlaError
from tavla.server.common.urls import Addresses, home_addresses, origin_of
from tavla.server.core import Core
from tavla.server.db.transactions import write
from tavla.server.news.bus import News
from tavla.server.owner.schemas import AccessChange, AccessView
from tavla.server.players import store
from tavla.server.web.listeners import Listeners, bind

# What is typed on the page must be a name on the internet, since a slip spoils every invitation.
_PUBLIC_NAME = re.compile(r"https?://(?:[a-z0-9-]{1,63}\.){1,8}[a-z][a-z0-9-]{1,62}(?::\d+)?")


class AccessService:
    """The public address is stored. The network is not: a laptop may start anywhere next time."""

    def __init__(self, core: Core, addresses: Addresses, listeners: Listeners) -> None:
        self._core, self._addresses, self._listeners = core, addresses, listeners
        self._public_url_is_set = core.settings.public_url is not None
        self._changing = asyncio.Lock()

    async def change(self, change: AccessChange) -> AccessView:
        """Make any changes. What the server's settings decide is refused."""
        async with self._changing:
            if change.public_url is not None:
                await self._set_public_url(change.public_url.strip())
            if change.network is not None:
                await self._open_only(self._wanted_addresses() if change.network else [])
            if change.public_url is not None or change.network is not None:
                self._core.bus.tell_here(News("access"))
        return {
            "network": list(self._addresses.network),
            "network_is_set": not self._addresses.is_local,
            "public_link": self._addresses.public_url,
            "public_url_is_set": self._public_url_is_set,
            "port": self._addresses.port,
        }

    def _wanted_addresses(self) -> list[str]:
        if not self._addresses.is_local:
            raise TavlaError.of("set_at_start", flag="--host")
        if not (hosts := home_addresses()):
            raise TavlaError.of("no_network")
        return hosts

    async def _open_only(self, hosts: list[str]) -> None:
        before, port = self._addresses.opened, self._addresses.port
        with contextlib.ExitStack() as stack:  # all are bound, or none
            new = {h: stack.enter_context(bind(h, port)) for h in hosts if h not in before}
            stack.pop_all()
        for host, listener in new.items():
            self._listeners.add(host, listener)
        self._addresses.opened = hosts
        for host in set(before) - set(hosts):
            await self._listeners.close(host)

    async def _set_public_url(self, text: str) -> None:
        if self._public_url_is_set:
            raise TavlaError.of("set_at_start", flag="--public-url")
        url = origin_of(text if "://" in text else f"https://{text}")
        if not (_PUBLIC_NAME.fullmatch(url or "") or text == ""):
            raise TavlaError.of("public_url")
        await write(self._core.database, store.set_club_setting, "public_url", url or "")
        self._addresses.set_public_url(url)
