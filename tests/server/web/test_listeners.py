import asyncio

import httpx

from tavla.server.web.listeners import Listeners, bind

from support.loop import run_async
from support.server import Server


class Greeter(asyncio.Protocol):
    def connection_made(self, transport):
        transport.write(b"merhaba")


def test_a_client_that_drops_during_the_accept_does_not_close_the_listener():
    async def run():
        loop, failures = asyncio.get_running_loop(), [OSError(22, "as Windows fails")]
        accept = loop.sock_accept

        async def failing_once(listener):
            if failures:
                raise failures.pop()
            return await accept(listener)

        loop.sock_accept = failing_once
        listeners, listener = Listeners(), bind("127.0.0.1", 0)
        listeners.new_protocol = Greeter
        listeners.add("127.0.0.1", listener)
        reader, writer = await asyncio.open_connection(*listener.getsockname())
        greeting = await reader.readexactly(7)
        await listeners.close("127.0.0.1")
        rest = await reader.read()
        writer.close()
        return failures, greeting, rest, listener.fileno()

    outcome = run_async(run(), 30)
    assert outcome == ([], b"merhaba", b"", -1)


def test_only_a_trusted_proxy_may_say_who_its_visitors_are(tmp_path):
    def statuses(proxy):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=proxy)) as client:
            senders = ({"x-forwarded-for": f"192.0.2.{n}"} for n in range(3))
            return [client.get(f"{server.url}/health", headers=h).status_code for h in senders]

    limits = {"request_burst": 2, "requests_per_second": 0}
    with Server(
        tmp_path / "t.db", settings={"trusted_proxies": "127.0.1.0/24", **limits}
    ) as server:
        assert statuses("127.0.1.5") == statuses("127.0.0.1") == [200, 200, 200]
        assert statuses("127.0.2.5") == [200, 200, 429]
