"""A bot at one table: it follows the table's socket, and acts."""

import asyncio
import math
import time
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from tavla.bots.account import Account
from tavla.bots.chain import OwnChain
from tavla.bots.connection import RefusedError, Socket, UnreachableError, pauses, refusal_error
from tavla.bots.decisions import plan_for, terms_of
from tavla.rules.play import Play
from tavla.table.schemas import TableView

BUSY_SECONDS = 120.0  # for which a match holds a place after its last change
REMATCH_SECONDS = 120.0  # for which the bot stays at a match that is over
WAIT_SECONDS = 900.0  # and at one that waits for its opponent

_ANSWER_SECONDS = 30


class Bot(NamedTuple):
    """What all of a bot's tables share."""

    account: Account
    choose: Callable[[TableView], Awaitable[Play]]
    report: Callable[[str], object]


class Seat:
    """The bot keeps its seat when it leaves a table, and can come back to it at any time."""

    def __init__(self, bot: Bot, table_id: str, *, is_new: bool) -> None:
        self._bot, self._route = bot, f"/tables/{table_id}"
        self._chain = OwnChain(bot.account.dice_key)
        self._table: TableView | None = None
        self._heard_at = self._changed_at = time.monotonic()
        self._played_at = self._heard_at if is_new else -math.inf

    @property
    def is_busy(self) -> bool:
        """Whether a match is being played here. One that only waits keeps nobody else out."""
        is_over = self._table is not None and self._table["phase"] == "over"
        return not is_over and time.monotonic() - self._played_at < BUSY_SECONDS

    async def attend(self) -> str | None:
        """Play until there is nothing more to wait for, and return the ID of any rematch."""
        waits, refusal = pauses(), ""
        while True:
            played_at = self._played_at
            try:
                async with self._bot.account.connection.socket(f"{self._route}/live") as socket:
                    return await self._play(socket)
            except RefusedError as error:
                if error.code in ("unknown_table", "not_seated"):
                    return None
                is_final = error.code in ("barred", "signed_out")  # the lobby then ends the bot
                if not is_final and refusal != (refusal := str(error)):
                    self._say(f"the server refuses, so it tries again: {error}")
            except UnreachableError:
                pass  # the lobby reports it, once for all tables
            waits = waits if played_at == self._played_at else pauses()
            await asyncio.sleep(next(waits))

    async def _play(self, socket: Socket) -> str | None:
        await self._await(socket, "table")
        while (table := self._table) and len(table["you"]) == 1:
            if table["phase"] == "over" and table["rematch"]:
                return table["rematch"]
            if table["seats"][1 - table["you"][0]]["gone"] and not _has_started(table):
                await self._bot.account.connection.request("DELETE", self._route)
                self._say("given up before the first throw")
                return None
            plan = plan_for(table, self._heard_at - self._changed_at)
            due = self._heard_at + plan.seconds if plan else self._changed_at + _patience(table)
            if (seconds := due - time.monotonic()) > 0:
                self._hear(await socket.receive(min(seconds, WAIT_SECONDS)))
            elif plan:
                await socket.send(await self._completed(plan.action, table))
                await self._await(socket, "done")
            else:
                if table["phase"] != "over":
                    self._say("no move for a while; it goes on when there is one")
                break
        return None

    async def _completed(self, action: dict[str, Any], table: TableView) -> dict[str, Any]:
        """An action with all that it needs. Only now does a link leave the bot."""
        kind = action["kind"]
        if kind == "sit":
            return action | {"seed": self._chain.head(table)}
        if kind == "play":
            action = action | {"play": str(await self._bot.choose(table))}
        if kind == "answer" and not action["accept"]:
            self._say("declined a single point, since a mars may come")
        link = self._chain.answer(table) if kind in ("throw", "play") else {}
        if "head" in link:
            self._say("its chain is lost, so it begins another")
        return action | link | {"sequence": table["sequence"]}

    async def _await(self, socket: Socket, kind: str) -> None:
        """Read up to a message of this type. The table that made an action stale counts too."""
        before = self._table
        while message := await socket.receive(_ANSWER_SECONDS):
            self._hear(message)
            if message["type"] == kind:
                return
            if message["type"] == "refused":
                if self._table is not before:
                    return
                raise refusal_error(message["error"])
        raise UnreachableError("the server does not answer")

    def _hear(self, message: dict[str, Any] | None) -> None:
        if not message or message["type"] != "table":
            return
        old, new = self._table, message["table"]
        self._table, self._heard_at = new, time.monotonic()
        if len(new["you"]) != 1:
            return
        if old and (old["sequence"], old["claim"]) != (new["sequence"], new["claim"]):
            self._changed_at = self._heard_at
        is_there = new["seats"][1 - new["you"][0]]["present"]
        if old["sequence"] != new["sequence"] if old else is_there:
            self._played_at = self._heard_at
        if old and len(new["results"]) > len(old["results"]):
            self._say(_result_text(new))

    def _say(self, text: str) -> None:
        table = self._table
        seats = terms_of(table)["seats"] if table and table["you"] else None
        opponent = table and seats and seats[1 - table["you"][0]]["name"]
        self._bot.report(f"Against {opponent or 'a former player'}: {text}.")


def _has_started(table: TableView) -> bool:
    return bool(table["throws"] or table["results"])


def _patience(table: TableView) -> float:
    """How long to stay without anything to do. Leaving must not let the opponent claim a match."""
    if table["phase"] == "over":
        return REMATCH_SECONDS
    is_at_stake = table["can_be_lost_whole"] and (table["begun"] or table["results"])
    return math.inf if is_at_stake else WAIT_SECONDS


def _result_text(table: TableView) -> str:
    own, score = table["you"][0], table["score"]
    outcome = "won" if table["results"][-1]["winner"] == own else "lost"
    what = "the match" if table["phase"] == "over" else f"game {len(table['results'])}"
    return f"{outcome} {what}, {score[own]}-{score[1 - own]}"
