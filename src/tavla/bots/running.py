"""Runs a bot: its function on the caller's thread, and its connections on another."""

import asyncio
import contextlib
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait

from tavla.bots.account import Account
from tavla.bots.chooser import Chooser
from tavla.bots.lobby import Lobby
from tavla.bots.seat import Bot
from tavla.bots.threads import in_background
from tavla.engine.duels.players import PlayerLike
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.play import Play
from tavla.table.schemas import TableView
from tavla.text.user_text import printable

_GLANCE_SECONDS = 0.1  # between two looks at whether it is to stop
_CLOSING_SECONDS = 5


def _print_line(line: str) -> None:
    print(line, flush=True)


def run_bot(
    player: PlayerLike,
    url: str,
    name: str,
    *,
    matches: int = 8,
    plies: int = 0,
    token: str | None = None,
    invitation: str | None = None,
    stop: threading.Event | None = None,
    report: Callable[[str], object] = _print_line,
) -> None:
    """Take challenges at a server until `stop` is set, or the caller is interrupted.

    `player` is anything that can take a side in a duel, and `plies` is for a weight file. It plays
    at most `matches` at once. `report` gets a line for each thing that it does, on another thread.
    """
    if type(matches) is not int or matches < 1:
        raise TavlaError(f"a bot plays at least one match at once, not {quoted(matches)}")
    account, chooser = Account(url, name, token, invitation), Chooser(player, plies)
    questions: queue.SimpleQueue[tuple[TableView, Future[Play]]] = queue.SimpleQueue()
    ending = threading.Event()

    async def choose(table: TableView) -> Play:
        questions.put((table, answer := Future[Play]()))
        return await asyncio.wrap_future(answer)

    async def connect() -> None:
        bot = Bot(account, choose, lambda line: report(printable(line)))
        task = asyncio.create_task(Lobby(bot, chooser, matches).run())
        while not (task.done() or ending.is_set()):
            await asyncio.wait([task], timeout=_GLANCE_SECONDS)
        if task.done():
            task.result()

    connections = in_background(lambda: asyncio.run(connect()))
    try:
        while not (connections.done() or (stop and stop.is_set())):
            with contextlib.suppress(queue.Empty):
                table, answer = questions.get(timeout=_GLANCE_SECONDS)
                if answer.set_running_or_notify_cancel():
                    answer.set_result(chooser.play(table))
    finally:
        ending.set()
        wait([connections], _CLOSING_SECONDS)
    if connections.done():
        connections.result()
