"""Searches on a device, and the index of reviews that it has stored without one."""

import asyncio
import contextlib
import functools
import os
from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import sqlalchemy as sa

from tavla.api.errors import StoreError
from tavla.device.core import Device
from tavla.device.study.documents import records_key
from tavla.device.study.service import Study, seats_in
from tavla.formats.setup import Seat
from tavla.rules.errors import TavlaError
from tavla.study.records import checksum
from tavla.study.schemas.search import LONGEST_PAGE, Query
from tavla.study.search import indexing
from tavla.study.search.searcher import Searcher
from tavla.study.store.index import Counted
from tavla.study.store.reviews import Review

_TABLES_AT_ONCE = 200

T = TypeVar("T")


class DeviceSearcher(Searcher):
    """The storage is slow, so it is read by ranges of keys, and what is hers stays in memory."""

    student: Study

    def __init__(self, device: Device) -> None:
        self.student, self._device, self._storage = device.part(Study), device, device.storage
        self._records: dict[str, tuple[int, bytes]] = {}  # each with its checksum
        self._seats: dict[str, Sequence[Seat]] = {}
        self._unindexed: dict[str, None] = {}
        self._is_prepared, self.turn = False, asyncio.Lock()

    def prepare(self) -> None:
        """Read in the background what a first search would wait for."""

        async def read_all() -> None:
            with contextlib.suppress(TavlaError):  # a search will say what is wrong
                await self.places(Query(), 0)
                await self.opponents()

        if not self._is_prepared:
            self._is_prepared = True
            self._device.start(read_all())

    async def check(self, query: Query) -> None:  # noqa: ARG002
        """Nothing is refused. The study first takes in the finished and the deleted matches."""
        await self.student.follow_orders()

    async def records_of(self, matches: Sequence[Counted]) -> Mapping[str, bytes]:
        """Her records. After a change of her names some are among her opponents', and are moved."""

        def is_known(match: Counted) -> bool:
            return match.id in self._records and self._records[match.id][0] == match.checksum

        unknown = [match for match in matches if not is_known(match)]
        await self._read_records([match for match in unknown if match.was_mine])
        await self._read_records(moved := [match for match in unknown if not match.was_mine])
        self.mend([match.id for match in moved])
        return {match.id: self._records[match.id][1] for match in matches if is_known(match)}

    async def seats_at(self, table_ids: Collection[str]) -> Mapping[str, Sequence[Seat]]:
        """Who sits at these tables. On a device that does not change once a match has begun."""
        unknown = [one for one in table_ids if one not in self._seats]
        prefixes = [f"summary/{one}" for one in unknown]
        prefixes = prefixes if len(unknown) <= LONGEST_PAGE else ["summary/"]
        summaries = ChainMap(*await asyncio.gather(*map(self._storage.read, prefixes)))
        for number, table_id in enumerate(unknown, start=1):
            if summary := summaries.get(f"summary/{table_id}"):
                self._seats[table_id] = seats_in(summary)
            if number % _TABLES_AT_ONCE == 0:
                await self._device.give_way()
        return self._seats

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

    async def _read_records(self, matches: Sequence[Counted]) -> None:
        keys = [records_key(one.id, one.mine, was_mine=bool(one.was_mine)) for one in matches]
        if keys:
            found = await self._storage.read(os.path.commonprefix(keys))  # noqa: RUF071 - no paths
            for key, match in zip(keys, matches, strict=True):
                if isinstance(records := found.get(key), bytes):
                    self._records[match.id] = checksum(records), records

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
