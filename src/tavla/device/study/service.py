"""The device's one student, and the reviews of the matches that she plays on it."""

import asyncio
import contextlib
import functools
import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from tavla.api.errors import StoreError, is_passing
from tavla.device.backup_file import is_backup
from tavla.device.core import IDENTITY, Device
from tavla.device.storage import OvertakenError, Value, text_at
from tavla.device.study.database import Database, Work
from tavla.device.study.documents import DAMAGE
from tavla.device.study.judge import Judge
from tavla.device.study.limits import DeviceQuota, file_source
from tavla.device.tables import store
from tavla.formats.setup import Seat
from tavla.rules.errors import FileError
from tavla.rules.options import Rules
from tavla.study import sources
from tavla.study.review_views import ShownReview, asked_view
from tavla.study.schemas.reviews import AskedView, Reading
from tavla.study.store import reviews
from tavla.study.store.reviews import Review
from tavla.study.student import Student

if TYPE_CHECKING:
    from tavla.engine import Engine

T = TypeVar("T")


class Study(Student):
    """Tables leave their orders in the storage, since the study is not loaded during a match."""

    def __init__(self, device: Device) -> None:
        self.identity, self.quota, self.now = IDENTITY, DeviceQuota(), device.now
        self.judge, self._database = device.part(Judge), device.part(Database)
        self._device, self._storage, self._ordering = device, device.storage, asyncio.Lock()

    async def read(self, work: Work[T]) -> T:
        """The result of a transaction. Any use of the study sets its waiting reviews going."""
        await self._device.engine.load()  # a judged game is made of the engine's values
        result = await self._database.run(work)
        self.judge.wake()
        return result

    write = read

    async def read_file(
        self,
        name: str,
        content: bytes,
        reading: Reading | None,
        *,
        is_kept: bool = False,  # noqa: ARG002
    ) -> sources.Source:
        """The match in a file."""
        if is_backup(content):
            raise FileError.of("device_backup_file")
        await self._device.give_way()
        return file_source(name, content, reading, self.now())

    async def ask_engine(self, rules: Rules, job: "Callable[[Engine], T]") -> T:
        """The result of a job, which goes before the reviews."""
        return await self._device.engine.run(rules, job)

    async def shown(self, connection: sa.Connection, found: Sequence[Review]) -> list[ShownReview]:
        """Reviews with their tables' seats."""
        return [ShownReview(connection, one, await self._seats(one), IDENTITY) for one in found]

    async def add_table(self, table_id: str) -> AskedView:
        """The review of a match as far as it is played. On a device each one allows help."""
        asked = await self._keep_table(table_id, is_asked=True)
        assert asked is not None
        self.judge.wake()
        return asked

    async def follow_orders(self) -> None:
        """Review the matches that have ended, and delete the reviews of those that are deleted.

        On a full device the orders stay, and all that is stored can still be read.
        """
        await self.drop_deleted()
        async with self._ordering:
            with contextlib.suppress(StoreError):
                for key in await self._storage.read("unreviewed/"):
                    try:
                        await self._keep_table(key.removeprefix("unreviewed/"), is_asked=False)
                    except Exception as error:  # if she asks for that review, she is told why
                        if is_passing(error):
                            raise
                        await self._storage.write({key: None}, {})

    async def drop_deleted(self) -> None:
        """Delete the reviews of the matches that are deleted."""
        for key in await self._storage.read("deleted/"):
            removing = functools.partial(_remove, table_id=key.removeprefix("deleted/"))
            with contextlib.suppress(OvertakenError, StoreError):
                await self._database.run(removing, {key: None}, {key: ""})

    async def _keep_table(self, table_id: str, *, is_asked: bool) -> AskedView | None:
        def keep(connection: sa.Connection) -> AskedView | None:
            if not (is_asked or source.columns["turns"]):
                return None
            holders = [holder.identity for holder in table.state.holders]
            kept, _ = reviews.keep_table(connection, IDENTITY, holders, source, self.quota)
            return asked_view(reviews.owned(connection, kept.id, IDENTITY))

        order = f"unreviewed/{table_id}"
        while True:
            table = await store.load(self._storage, table_id)
            source = sources.table_source(table.state)
            done = {} if await text_at(self._storage, order) is None else {order: None}
            with contextlib.suppress(OvertakenError):
                return await self._database.run(keep, done, {store.head_key(table_id): table.head})

    async def _seats(self, review: Review) -> list[Seat]:
        if not review.table_id:
            return []
        return seats_in(await text_at(self._storage, f"summary/{review.table_id}"))


def seats_in(summary: Value | None) -> list[Seat]:
    """The seats in a table's stored summary."""
    try:
        return [Seat(**seat) for seat in json.loads(summary or "")["setup"]["seats"]]
    except DAMAGE:  # the match has just been deleted
        return [Seat(), Seat()]


def _remove(connection: sa.Connection, table_id: str) -> None:
    if review := reviews.first(connection, table_id=table_id):
        reviews.remove(connection, review)
