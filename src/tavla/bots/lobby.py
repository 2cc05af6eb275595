"""A bot in the lobby: it answers challenges, and finds the tables that wait for it."""

import asyncio
import time
from typing import Any

from tavla.bots.chooser import Chooser
from tavla.bots.connection import RefusedError, Socket, UnreachableError, pauses
from tavla.bots.seat import Bot, Seat
from tavla.rules.errors import TavlaError

ROUND_SECONDS = 15.0  # between two looks at its matches; a game can be claimed after 60

_MOST_TABLES = 150  # a server allows a visitor 200 sockets
_LATEST_TABLES = 100


class Lobby:
    """`matches` is how many may be played at once."""

    def __init__(self, bot: Bot, chooser: Chooser, matches: int) -> None:
        self._bot, self._chooser, self._matches = bot, chooser, matches
        self._account, self._report = bot.account, bot.report
        self._connection = bot.account.connection
        self._seats: dict[str, Seat] = {}
        self._tasks = asyncio.TaskGroup()

    async def run(self) -> None:
        """Go on until cancelled, or until the server refuses the bot for good."""
        try:
            async with self._tasks:
                await self._stay_connected()
        except ExceptionGroup as errors:  # before Python 3.11.4, `except*` would wrap it again
            if not all(isinstance(error, TavlaError) for error in errors.exceptions):
                raise
            raise errors.exceptions[0] from None

    async def _stay_connected(self) -> None:
        waits, trouble = pauses(), ""
        while True:
            tried_at = time.monotonic()
            try:
                await self._account.confirm()
                async with self._connection.socket("/lobby/live?brief=true") as socket:
                    await self._find_tables(arriving=True)
                    name, url = self._account.name, self._account.url
                    self._report(f"{name} waits for challenges at {url}.")
                    trouble = ""
                    await self._wait(socket)
            except (UnreachableError, RefusedError) as error:
                if not self._account.is_kept:  # it has never been there, so the URL may be wrong
                    raise
                if trouble != (trouble := str(error)):
                    self._report(f"Trying again: {trouble}.")
            if time.monotonic() - tried_at > ROUND_SECONDS:
                waits = pauses()
            await asyncio.sleep(next(waits))

    async def _wait(self, socket: Socket) -> None:
        """The protocol has no news of a turn at a table that is not followed, so it asks."""
        challenges: list[Any] = []
        next_round = time.monotonic() + ROUND_SECONDS
        while True:
            message = await socket.receive(next_round - time.monotonic())
            if message is None:
                await self._account.confirm()
                await self._find_tables(arriving=False)
                next_round = time.monotonic() + ROUND_SECONDS
            elif message["type"] == "yours":
                challenges = list(filter(self._is_challenge, message["offers"]))
            challenges = [offer for offer in challenges if not await self._answer(offer)]

    def _is_challenge(self, offer: Any) -> bool:
        return bool(offer["state"] == "open" and offer["maker"]["id"] != self._account.id)

    async def _answer(self, offer: Any) -> bool:
        """Accept or decline a challenge, and say whether it did. A slow one waits for a place."""
        route, name = f"/lobby/offers/{offer['id']}", offer["maker"]["name"]
        if not offer["opponent"]["bot"]:  # the owner has removed its mark
            await self._account.confirm()
        busy = sum(seat.is_busy for seat in self._seats.values())
        is_full = busy >= self._matches or len(self._seats) >= _MOST_TABLES
        knows_rules = self._chooser.knows(hit_and_run=offer["hit_and_run"])
        if is_full and knows_rules and offer["slow"]:
            return False
        try:
            if is_full or not knows_rules:
                await self._connection.request("DELETE", route)
                reason = "it has no place free" if is_full else "it plays only with hit-and-run"
                self._report(f"Declined a challenge from {name}: {reason}.")
            else:
                table_id = (await self._connection.request("POST", f"{route}/accept", {}))["id"]
                self._attend(table_id, f"Accepted a match to {offer['length']} from {name}")
        except RefusedError as error:
            if error.code not in ("offer_taken", "offer_ended"):
                self._report(f"Could not answer a challenge from {name}: {error}.")
        return True

    async def _find_tables(self, *, arriving: bool) -> None:
        """Go to the matches that wait for the bot, and on arriving also to the latest others."""
        limit = "" if arriving else f"&limit={_LATEST_TABLES}"
        found = await self._connection.request("GET", f"/tables?finished=false{limit}")
        for number, table in enumerate(found):
            setup, is_latest = table["setup"], arriving and number < self._matches
            if (
                (table["your_turn"] or table["stake"] or is_latest)
                and any(seat["invite"] for seat in setup["seats"])
                and self._chooser.knows(hit_and_run=setup["hit_and_run"])
            ):
                news = "Going on with a match" if table["seated"] else "Sitting down to a match"
                self._attend(table["id"], news, is_new=not table["seated"])

    def _attend(self, table_id: str, news: str, *, is_new: bool = True) -> None:
        """Follow a table and report that, unless it is followed already."""

        async def attend() -> None:
            rematch = await self._seats[table_id].attend()
            del self._seats[table_id]
            if rematch:
                self._attend(rematch, "Accepted a rematch")

        if table_id not in self._seats:
            self._seats[table_id] = Seat(self._bot, table_id, is_new=is_new)
            self._tasks.create_task(attend())
            self._report(f"{news}: {self._account.url}/#/table/{table_id}")
