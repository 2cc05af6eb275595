"""The route of CSV files and Anki decks. While one is made, the page hears how far it is."""

import zlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from tavla.device.core import IDENTITY, Device
from tavla.device.routing import File, Routes, Send
from tavla.device.study.search import DeviceSearcher
from tavla.device.study.service import Study
from tavla.rules.errors import TavlaError
from tavla.study.decisions import Decision
from tavla.study.exporting import MEDIA_TYPES, Exporter
from tavla.study.review_views import ShownReview
from tavla.study.schemas.exporting import Exporting
from tavla.study.schemas.search import Query
from tavla.study.store import reviews
from tavla.study.store.judged import Place
from tavla.study.student import Work

if TYPE_CHECKING:
    from tavla.engine import Engine

T = TypeVar("T")

routes = Routes()


@routes("POST /api/export")
async def export_decisions(device: Device, send: Send, body: Exporting) -> File:
    """Decisions as a file."""
    await device.part(Study).drop_deleted()
    return File(await _Exporter(device, send).file(body), MEDIA_TYPES[body.format])


class _Exporter(Exporter):
    def __init__(self, device: Device, send: Send) -> None:
        self.reader, self.now = IDENTITY, device.now
        self._device, self._study, self._send, self._done = device, device.part(Study), send, 0

    def student(self) -> bytes:
        return IDENTITY

    async def read(self, work: Work[T]) -> T:
        return await self._study.read(work)

    async def of_review(self, review_id: str, view: Callable[[ShownReview], T]) -> T:
        async def work(connection: sa.Connection) -> T:
            review = reviews.owned(connection, review_id, IDENTITY)
            return view((await self._study.shown(connection, [review]))[0])

        return await self._study.read(work)

    async def search(self, query: Query, limit: int) -> Sequence[Place]:
        return await self._device.part(DeviceSearcher).places(query, limit)

    async def judge(self, decision: Decision, job: "Callable[[Engine], T]") -> T:
        return await self._study.ask_engine(decision.rules, job)

    async def compute(self, work: Callable[[], T]) -> T:
        await self._device.give_way()
        try:
            return work()
        except zlib.error as error:
            raise TavlaError.of("device_review_damaged") from error

    async def advance(self, decisions: int, total: int) -> None:
        self._done += decisions
        self._send({"progress": min(self._done / max(total, 1), 1)})
