"""Works through the queue of reviews, and adds the finished matches to it."""

import asyncio
import functools
from typing import TYPE_CHECKING

import sqlalchemy as sa

from tavla.analysis.review import review_game
from tavla.api.errors import DamagedTableError, StoreError
from tavla.formats.reading import read_match
from tavla.formats.transcript import Game, rules_to_read_as
from tavla.rules.errors import TavlaError
from tavla.rules.state import Phase
from tavla.server.common.log import log
from tavla.server.compute.priorities import Priority
from tavla.server.core import Core
from tavla.server.db.schema.study import unreviewed
from tavla.server.db.transactions import read, snapshot, transaction
from tavla.server.study.queue import renewal
from tavla.server.study.queue import store as queue
from tavla.server.study.queue.awaited import Awaited
from tavla.server.tables.help_guard import HelpGuard, can_copy_another
from tavla.server.tables.store import TableStore
from tavla.server.web.auth import Visitor
from tavla.study import sources
from tavla.study.packing import pack
from tavla.study.store import finishing
from tavla.study.store import reviews as store

if TYPE_CHECKING:
    from tavla.engine import Engine

PLIES = 2

_RETRY_SECONDS = 5
_FRESH_SECONDS = 3600  # older matches, as after an upgrade, wait until the queue is empty
_SOURCES_IN_MEMORY = 4


class ReviewWorker:
    """One for each server process. It starts once the engine is compiled."""

    def __init__(self, core: Core, guard: HelpGuard, awaited: Awaited) -> None:
        self._core, self._guard, self._tables = core, guard, TableStore(core.database)
        self._database, self._now = core.database, core.clock.date
        self._priorities, self._thread = core.engine.priorities, core.engine.reviews
        self._awaited = awaited
        self._games = functools.lru_cache(_SOURCES_IN_MEMORY)(self._read_games)

    async def run(self) -> None:
        """Work until cancelled."""
        bus, clock, news = self._core.bus, self._core.clock, asyncio.Event()
        with (
            bus.listening("review_queue", None, lambda _: news.set()),
            bus.listening("engine", None, lambda _: news.set()),
        ):
            while True:
                news.clear()
                try:
                    if not self._core.engine.ready:
                        await news.wait()
                    elif not await self._step():
                        await clock.sleep(await read(self._database, self._idle_time), unless=news)
                except StoreError:
                    await clock.sleep(_RETRY_SECONDS)

    def _idle_time(self, connection: sa.Connection) -> float | None:
        return queue.seconds_until_free(connection, self._now())

    async def _step(self) -> bool:
        """Do a little, if there is anything to do."""
        awaited = self._awaited.ids()
        job = await asyncio.to_thread(queue.lease_next, self._database, self._now(), awaited)
        if job:
            try:
                await self._advance(job)
            except Exception as error:  # noqa: BLE001 - the other reviews must go on
                await asyncio.to_thread(finishing.fail, self._database, job, _lasting(error))
        renewed = await asyncio.to_thread(self._renew_one)
        queued = await self._queue_match(self._now() - _FRESH_SECONDS if job else 0)
        return bool(job) or renewed or queued

    def _renew_one(self) -> bool:
        if (review := renewal.next_outdated(self._database)) is None:
            return False
        try:
            renewal.renew(self._tables, review, self._now())
        except Exception as error:  # noqa: BLE001 - as above
            _lasting(error)
            renewal.give_up(self._database, review)
        return True

    async def _advance(self, job: queue.Job) -> None:
        if not (found := await asyncio.to_thread(self._next_game, job)):
            return
        game, players = found

        def judge_game(judge: "Engine") -> tuple[str, bytes]:
            return judge.network, pack(review_game(judge, game, PLIES, cancel=cancel), players)

        priority = Priority.AWAITED if job.review_id in self._awaited.ids() else Priority.BACKGROUND
        # Even in the background it pauses only for moves, since an awaited review may be next.
        with self._priorities.pausing(Priority.AWAITED) as cancel:
            judged = await self._thread.run(game.variant.rules, judge_game, priority)
        await asyncio.to_thread(queue.store_game, self._database, job, len(game.turns), *judged)

    def _next_game(self, job: queue.Job) -> tuple[Game, list[int]] | None:
        """The game to judge and its players, unless the job's next step needs no engine."""
        with snapshot(self._database) as connection:
            if (review := store.by_id(connection, job.review_id)) is None:
                return None
            judged = store.judged_elsewhere(connection, review, job.games_done)
        if job.games_done >= review.games:
            finishing.finish(self._database, job, review, PLIES)
            return None
        source = review.id, review.table_id, review.sequence, review.read_as
        game, players = self._games(job.id, *source)[job.games_done]
        if judged:
            queue.store_game(self._database, job, len(game.turns), judged.network, judged.packed)
        return None if judged else (game, players)

    def _read_games(
        self, _job_id: str, review_id: str, table_id: str | None, sequence: int, read_as: str | None
    ) -> list[tuple[Game, list[int]]]:
        """They are cached for one job, since a review's next job may be of a repaired file."""
        if table_id:
            games = sources.table_games(self._tables.load(table_id), sequence).games
        else:
            with snapshot(self._database) as connection:
                content = store.file_of(connection, review_id)
            games = read_match(content, rules_to_read_as(read_as)).games
        return list(zip(games, sources.seated_players(games)[1], strict=True))

    async def _queue_match(self, since: float) -> bool:
        """Queue the reviews of the latest match that has none, if it ended after `since`."""

        def latest() -> str | None:
            query = unreviewed.select().where(unreviewed.c.finished_at >= since)
            with snapshot(self._database) as connection:
                return connection.scalar(query.order_by(unreviewed.c.finished_at.desc()).limit(1))

        def forget() -> None:
            with transaction(self._database) as connection:
                connection.execute(unreviewed.delete().filter_by(table_id=table_id))

        if (table_id := await asyncio.to_thread(latest)) is None:
            return False
        try:
            await self._queue_for_players(table_id)
        except Exception as error:  # noqa: BLE001 - as above
            _lasting(error)
        await asyncio.to_thread(forget)
        return True

    async def _queue_for_players(self, table_id: str) -> None:
        def keep(key: bytes) -> None:
            with transaction(self._database) as connection:
                seats = store.seats_at(connection, [table_id])[table_id]
                if key in (seat.identity for seat in seats):
                    store.keep_table(connection, key, source, self._core.settings, self._now())

        state = await asyncio.to_thread(self._tables.load, table_id)
        if state.match.phase is not Phase.OVER:
            return
        source = await asyncio.to_thread(sources.table_source, state)
        for key in {holder.identity for holder in state.holders if holder.identity}:
            try:
                if can_copy_another(state.setup):
                    await self._guard.check_games(Visitor(key, ""), source.games)
                if source.columns["turns"]:
                    await asyncio.to_thread(keep, key)
            except TavlaError as error:  # if she asks for it, she is told why
                _lasting(error)


def _lasting(error: Exception) -> TavlaError:
    """The refusal for a failure that another try would not mend. Any other is raised again."""
    if isinstance(error, StoreError) and not isinstance(error, DamagedTableError):
        raise error
    if isinstance(error, TavlaError):
        return error
    log.error("A review failed", exc_info=error)
    return TavlaError.of("internal")
