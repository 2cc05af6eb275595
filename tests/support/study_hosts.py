"""A server and a device that are asked in one way, for tests that must hold on both."""

from dataclasses import replace

from tavla.api.credentials import hashed
from tavla.device.core import IDENTITY
from tavla.device.routing import File
from tavla.rules.errors import TavlaError
from tavla.server.tables.store import Change, TableStore

from support.phone import Phone
from support.phone_study import add_table, judged
from support.reviews import get, messages
from support.server import HOST, eventually


class AtServer:
    """Asks a server as a `Tab` asks its device."""

    holder = hashed(HOST)

    def __init__(self, server):
        self._server = server

    async def add(self, state):
        new = replace(state, events=(), match=state.setup.first_state(), revision=0)
        self._server.store(new)
        TableStore(self._server.stored).save([Change(new, state)])

    async def settle(self):
        eventually(lambda: not get(self._server, "/api/reviews", limit=0)["waiting"])

    async def ask(self, route, body=None, send=None, **params):
        method, path = route.split()
        query = {name: value for name, value in params.items() if f"{{{name}}}" not in path}
        given = {"content": body} if isinstance(body, bytes) else {"json": body}
        reply = self._server.request(method, path.format(**params), params=query, **given)
        if reply.is_error:
            raise TavlaError.of((error := reply.json()["error"])["code"], **error["details"])
        if "event-stream" in (kind := reply.headers.get("content-type", "")):
            return list(map(send, messages(reply))) and None
        if reply.content and "json" not in kind:
            return File(reply.content, kind)
        return reply.json() if reply.content else None


class AtDevice:
    holder = IDENTITY

    def __init__(self):
        self._tab = Phone().tab()
        self.ask = self._tab.ask

    async def add(self, state):
        await add_table(self._tab, state)

    async def settle(self):
        await judged(self._tab)
