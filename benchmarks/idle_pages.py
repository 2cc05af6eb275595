"""Named players whose pages stay open on the first screen while load.py plays its tables."""

import asyncio
import json

import httpx
from lobby_crowd import headers_of, take_name
from websockets.asyncio.client import ClientConnection, connect

TOPICS = "account", "yours", "turns", "pairings", "blocks", "lobby_brief"
PING_SECONDS = 30  # `IDLE_PING_INTERVAL` in the client
SETTLING_SECONDS = 6  # in which the count of the last arrivals reaches them
ARRIVAL_SECONDS = 20  # so that the server's own pings do not come in cheap bursts


class IdlePages:
    """Each follows what the client follows, and pings as it does, after a silence."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._pages: list[asyncio.Task[None]] = []
        self.messages = 0  # of news, since all have arrived

    async def arrive(self, http: httpx.AsyncClient) -> None:
        """Choose names, and open the pages' sockets, which stay open from then on."""
        address = f"{http.base_url}/api/news".replace("http", "ws")

        visitors = [headers_of(number, network=3) for number in range(self._size)]
        for headers in visitors:
            await take_name(http, headers)

        async def join(number: int, headers: dict[str, str]) -> None:
            await asyncio.sleep(number * ARRIVAL_SECONDS / self._size)
            # A browser answers the protocol's pings, and sends none.
            socket = await connect(
                address, additional_headers=headers, proxy=None, ping_interval=None
            )
            for channel, topic in enumerate(TOPICS):
                await socket.send(
                    json.dumps({"kind": "follow", "channel": channel, "topic": topic})
                )
            self._pages.append(asyncio.create_task(self._keep(socket)))

        await asyncio.gather(*map(join, range(self._size), visitors))
        await asyncio.sleep(SETTLING_SECONDS if self._size else 0)
        self.messages = 0

    async def stay(self, _: httpx.AsyncClient) -> None:
        """Run until cancelled, or until a page is refused or loses its socket."""
        await asyncio.gather(*self._pages)

    async def _keep(self, socket: ClientConnection) -> None:
        while True:
            try:
                text = await asyncio.wait_for(socket.recv(), PING_SECONDS)
            except TimeoutError:
                await socket.send('{"kind":"ping"}')
            else:
                assert '"error"' not in text, text
                self.messages += '"news"' in text and '"alive"' not in text
