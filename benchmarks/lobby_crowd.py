"""Named players who sit in the lobby while load.py plays its tables."""

import asyncio
import itertools
import secrets

import httpx
from websockets.asyncio.client import ClientConnection, connect

PING_SECONDS = 15  # as the page does
AT_ONCE = 20
OPEN_OFFERS = 10


def headers_of(number: int, network: int) -> dict[str, str]:
    """A new visitor's token, and a loopback address for that number, as behind a proxy."""
    address = f"127.{network}.{number // 250}.{number % 250 + 1}"
    return {"Authorization": f"Bearer {secrets.token_hex()}", "X-Forwarded-For": address}


async def take_name(http: httpx.AsyncClient, headers: dict[str, str]) -> None:
    """Make a visitor a player."""
    name = {"name": f"Guest {secrets.token_hex(5)}"}
    (await http.put("/api/v1/me", json=name, headers=headers)).raise_for_status()


class Crowd:
    """Each has its own loopback address. Every second one makes an offer, and one withdraws."""

    def __init__(self, size: int) -> None:
        self._headers = [headers_of(number, network=2) for number in range(size)]
        self._sockets: list[ClientConnection] = []
        self.messages = 0

    async def arrive(self, http: httpx.AsyncClient) -> None:
        """Choose names, and open the lobby's sockets."""
        address = f"{http.base_url}/api/v1/lobby/live".replace("http", "ws")
        arriving = asyncio.Semaphore(AT_ONCE)

        async def join(headers: dict[str, str]) -> None:
            async with arriving:
                await take_name(http, headers)
                self._sockets.append(
                    await connect(address, additional_headers=headers, proxy=None, max_queue=None)
                )

        await asyncio.gather(*map(join, self._headers))

    async def stay(self, http: httpx.AsyncClient) -> None:
        """Read, ping and offer until cancelled."""
        if self._sockets:
            readers = map(self._read, self._sockets)
            await asyncio.gather(self._ping(), self._offer(http), *readers)

    async def _read(self, socket: ClientConnection) -> None:
        async for text in socket:
            assert '"error"' not in text, text
            self.messages += 1
        raise ConnectionError("the lobby closed a socket")

    async def _ping(self) -> None:
        for socket in itertools.cycle(self._sockets):
            await socket.send('{"kind":"ping"}')
            await asyncio.sleep(PING_SECONDS / len(self._sockets))

    async def _offer(self, http: httpx.AsyncClient) -> None:
        offers = []
        for headers in itertools.cycle(self._headers):
            made = await http.post("/api/v1/lobby/offers", json={"rated": True}, headers=headers)
            offers.append((made.raise_for_status().json()["id"], headers))
            if len(offers) > OPEN_OFFERS:
                offer, maker = offers.pop(0)
                await http.delete(f"/api/v1/lobby/offers/{offer}", headers=maker)
            await asyncio.sleep(1)
