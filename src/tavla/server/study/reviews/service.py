"""What a visitor does with her reviews."""

import asyncio
from collections.abc import AsyncIterator, Callable
from typing import TypeVar

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool

from tavla.api.errors import ForbiddenError, error_body
from tavla.formats.bundles import is_zip, members
from tavla.rules.errors import FileError
from tavla.rules.state import Phase
from tavla.server.core import Core
from tavla.server.db.transactions import read, snapshot, write
from tavla.server.study.queue import store as queue
from tavla.server.study.queue.awaited import Awaited
from tavla.server.tables.help_guard import HelpGuard, can_copy_another
from tavla.server.web.auth import Visitor
from tavla.server.web.devices import identified
from tavla.study import sources
from tavla.study.review_views import damage_view
from tavla.study.schemas.reviews import (
    Outcome,
    QueuedView,
    Reading,
    RefusedUploadView,
    ReviewChange,
    UploadView,
)
from tavla.study.store import counting
from tavla.study.store import reviews as store
from tavla.study.store.schema import reviews
from tavla.table.state import TableState

Result = TypeVar("Result")

SMALL_FILE_BYTES = 2**18

_LEAST_CHARGED_BYTES = 20_000


class ReviewService:
    """A review is queued at once, and judged by the worker of whichever process comes first."""

    def __init__(self, core: Core, guard: HelpGuard, awaited: Awaited) -> None:
        self._core, self._guard, self._awaited = core, guard, awaited
        self._uploads = core.limits.uploads
        # Reading a match slows the event loop, so it is one small file and one large at a time.
        self._reading = asyncio.Lock(), asyncio.Lock()

    async def add_file(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> UploadView:
        """What becomes of a file. A `reading` also changes that of a match that she has already."""
        visitor.identified()
        self._uploads.spend(visitor, _megabytes(len(content)))
        return await self._add(visitor, name, content, reading)

    async def add_files(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> AsyncIterator[UploadView | RefusedUploadView]:
        """Add a file, or each file in a zip. One that is refused does not stop the others."""
        self._uploads.spend(visitor, _megabytes(len(content)))
        found = members(name, content, self._core.settings.max_upload_bytes)
        while member := await run_in_threadpool(next, found, None):
            if is_zip(content):
                self._uploads.charge(visitor, _megabytes(member.unpacked))
                self._uploads.refuse_in_debt(visitor)
            try:
                yield await self._add(visitor, member.name, member.read(), reading)
            except (FileError, ForbiddenError) as error:
                yield {"name": member.name, "refusal": error_body(error)["error"]}

    async def add_table(self, visitor: Visitor, state: TableState) -> str:
        """The ID of the review of a match that is over, or that allows help."""
        key = visitor.identified()
        if state.match.phase is not Phase.OVER and not state.setup.allows_help:
            raise ForbiddenError.of("no_help")
        self._core.limits.engine_jobs.spend(visitor)
        async with self._reading[False]:
            source = await asyncio.to_thread(sources.table_source, state)
        if can_copy_another(state.setup):
            await self._guard.check_games(visitor, source.games)
        settings = self._core.settings
        return await self._write(lambda c: store.keep_table(c, key, source, settings, self._now()))

    async def look_up(
        self,
        visitor: Visitor,
        review_id: str,
        view: Callable[[sa.Connection, store.Review, QueuedView], Result],
    ) -> Result:
        """A view of a review. If it is not done, it now counts as one that somebody waits for."""

        def find(connection: sa.Connection) -> tuple[store.Review, Result]:
            review = store.visible(connection, review_id, visitor)
            return review, view(connection, review, queue.standing(connection, review, awaited))

        awaited = self._awaited.ids()
        review, found = await read(self._core.database, find)
        if not (review.network or review.error):
            self._awaited.note(review.id)
        return found

    async def change(self, visitor: Visitor, review_id: str, change: ReviewChange) -> None:
        """Share a file's review or stop that, read it in another way, or say whether she played."""

        def find() -> tuple[store.Review, bytes | None]:
            with snapshot(self._core.database) as connection:
                review = store.owned(connection, review_id, visitor)
                is_due = review.read_as and change.read_as not in (None, review.read_as)
                return review, store.file_of(connection, review_id) if is_due else None

        def claim(connection: sa.Connection) -> None:
            counting.lock_student(connection, visitor.identified())
            if (review := store.owned(connection, review_id, visitor)).nameless:
                counting.claim(connection, review, is_mine=bool(change.is_mine))

        review, content = await asyncio.to_thread(find)
        if content:
            self._uploads.spend(visitor, _megabytes(len(content)))
            source = await self._read(visitor, review.file_name, content, change.read_as)
            await self._write(lambda c: store.replace_source(c, review, source, self._now()))
        if change.is_mine is not None:
            await self._write(claim)
        if change.shared is not None:
            sharing = (
                reviews.update().filter_by(id=review_id, table_id=None).values(shared=change.shared)
            )
            await self._write(lambda connection: connection.execute(sharing))

    async def _add(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> UploadView:
        source = await self._read(visitor, name, content, reading)

        def keep(connection: sa.Connection) -> tuple[store.Review, Outcome]:
            identity, settings = identified(connection, visitor).identified(), self._core.settings
            return store.keep_file(connection, identity, source, settings, self._now())

        review, outcome = await self._write(keep)
        if outcome == "replaced":
            read_as = source.columns["read_as"]
            if read_as and not reading and review.read_as not in (None, read_as):
                source = await self._read(visitor, name, content, review.read_as)
            await self._write(lambda c: store.replace_source(c, review, source, self._now()))
        elif reading and review.read_as not in (None, reading):
            await self.change(visitor, review.id, ReviewChange(read_as=reading))
        damage = damage_view(source.columns["problems"])
        return {"name": name, "id": review.id, "outcome": outcome, "damage": damage}

    async def _read(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> sources.Source:
        """The caller has charged for the file's size, and this does so for what it holds."""
        costs: list[int] = []
        async with self._reading[len(content) > SMALL_FILE_BYTES]:
            self._uploads.refuse_in_debt(visitor)  # for the files that were ahead of this one
            try:
                # Unlike `to_thread`, this holds the lock and the charge for a sender who hangs up.
                source = await run_in_threadpool(
                    sources.file_source, name, content, reading, self._now(), costs
                )
            finally:
                self._uploads.charge(visitor, sum(costs) / 2**20)
        await self._guard.check_games(visitor, source.games)
        return source

    async def _write(self, work: Callable[[sa.Connection], Result]) -> Result:
        return await write(self._core.database, work)

    def _now(self) -> float:
        return self._core.clock.date()


def _megabytes(size: int) -> float:
    """What a file of so many bytes counts as."""
    return max(size, _LEAST_CHARGED_BYTES) / 2**20
