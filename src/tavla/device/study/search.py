"""Searches on a device, and the index of reviews that it has stored without one."""

import functools
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import sqlalchemy as sa

from tavla.api.errors import StoreError
from tavla.device.core import Device
from tavla.device.study.documents import RECORDS
from tavla.device.study.service import Study, seats_in
from tavla.formats.setup import Seat
from tavla.study.schemas.search import Query
from tavla.study.search import indexing
from tavla.study.search.searcher import Searcher
from tavla.study.store.reviews import Review

_TABLES_AT_ONCE = 200

T = TypeVar("T")


class DeviceSearcher(Searcher):
    """The index stays in the storage. A read takes a range of keys, since each read is slow."""

    student: Study

    def __init__(self, device: Device) -> None:
        self.student, self._device, self._storage = device.part(Study), device, device.storage
        self._unindexed: dict[str, None] = {}

    async def check(self, query: Query) -> None:  # noqa: ARG002
        """Nothing is refused. The study first takes in the finished and the deleted matches."""
        await self.student.follow_orders()

    async def records_of(self, ids: Sequence[str]) -> Mapping[tuple[str, int], bytes]:
        """The records of all reviews whose IDs begin as all of these do."""
        found = {}
        for key, records in (await self._storage.read(RECORDS + _beginning(ids))).items():
            review_id, _, player = key.removeprefix(RECORDS).partition("/")
            if isinstance(records, bytes) and player.isdecimal():
                found[review_id, int(player)] = records
        return found

    async def seats_at(self, table_ids: Collection[str]) -> Mapping[str, Sequence[Seat]]:
        """Who sits at these tables."""
        summaries = await self._storage.read(f"summary/{_beginning(table_ids)}")
        seats = {}
        for number, table_id in enumerate(table_ids, start=1):
            seats[table_id] = seats_in(summaries.get(f"summary/{table_id}"))
            if number % _TABLES_AT_ONCE == 0:
                await self._device.give_way()
        return seats

    async def compute(self, work: Callable[[], T]) -> T:
        """The result of work, once the messages that wait have been taken."""
        await self._device.give_way()
        return work()

    def mend(self, ids: Collection[str]) -> None:
        """Index these reviews in the background, in this order."""
        is_idle = not self._unindexed
        self._unindexed |= dict.fromkeys(ids)
        if is_idle and self._unindexed:
            self._device.start(self._index_all())

    async def _index_all(self) -> None:
        try:
            while ids := list(self._unindexed)[: indexing.REVIEWS_PER_CHANGE]:
                await self._index(ids)
                for review_id in ids:
                    del self._unindexed[review_id]
        except StoreError:  # the next search has it try again
            pass
        finally:
            self._unindexed.clear()

    async def _index(self, ids: Sequence[str]) -> None:
        def keep(connection: sa.Connection) -> None:
            for review, records in made:
                indexing.keep(connection, review, records)

        made: list[tuple[Review, list[bytes]]] = []
        for review_id in ids:
            if found := await self.student.read(
                functools.partial(indexing.stored, review_id=review_id)
            ):
                made.append(
                    (found[0], await self.compute(functools.partial(indexing.records_of, *found)))
                )
        await self.student.write(keep)


def _beginning(ids: Collection[str]) -> str:
    return os.path.commonprefix(list(ids))  # noqa: RUF071 - they are no paths
