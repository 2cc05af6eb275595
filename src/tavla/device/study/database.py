"""Transactions on the study, which keep one tab's memory and the storage of all tabs alike."""

import asyncio
import inspect
import json
import secrets
import zlib
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, TypeVar

import sqlalchemy as sa

from tavla.device.core import Device
from tavla.device.storage import FORMAT, Changes, OvertakenError, Value, require_format, text_at
from tavla.device.study.documents import DAMAGE, HEAD, ROWS
from tavla.device.study.memory import Memory
from tavla.rules.errors import TavlaError

_LOGGED_CHANGES = 20
_LOGGED_KEYS = 20  # after a larger change, other tabs load everything
_DOCUMENTS_AT_ONCE = 25
_UNLOADED = "unloaded"

T = TypeVar("T")
Work = Callable[[sa.Connection], Awaitable[T]] | Callable[[sa.Connection], T]
_Log = list[tuple[str, list[str]]]


class Database:
    """A change is stored before it counts in memory, unless another tab's change was first.

    Work is then done again, as it is when it has met a blob that had yet to be read. So it must
    change nothing but the database.
    """

    def __init__(self, device: Device) -> None:
        self._device, self._storage = device, device.storage
        self._memory, self._lock = Memory(), asyncio.Lock()
        self._head: str | None = _UNLOADED

    async def run(
        self,
        work: Work[T],
        also: Changes | None = None,
        expected: Mapping[str, str | None] | None = None,
    ) -> T:
        """The result of one transaction, once its changes are stored.

        Keys outside the study can `also` change with it. Unless they are as `expected`, it is an
        OvertakenError. A caller who is cancelled leaves it to finish.
        """
        return await asyncio.shield(self._run(work, also or {}, expected or {}))

    async def _run(self, work: Work[T], also: Changes, expected: Mapping[str, str | None]) -> T:
        async with self._lock:
            try:
                await self._catch_up()
                while True:
                    try:
                        return await self._attempt(work, also, expected)
                    except OvertakenError:
                        if not await self._catch_up():
                            raise
                    except Exception:
                        if not self._memory.missing:
                            raise
                        await self._read_missing()
            except zlib.error as error:
                raise TavlaError.of("device_review_damaged") from error
            finally:
                self._memory.blobs.clear()

    async def _attempt(self, work: Work[T], also: Changes, expected: Mapping[str, str | None]) -> T:
        memory = self._memory
        with memory.begin():
            given: Any = work(memory.connection)
            result: T = await given if inspect.isawaitable(given) else given
            if memory.missing:
                raise LookupError(memory.missing)
            if not ((own := memory.changes()) or also):
                return result
            head = self._head_after([key for key in own if key.startswith(ROWS)])
            changes = {**also, **own, HEAD: head, "format": str(FORMAT)}
            await self._storage.write(changes, {**expected, HEAD: self._head})
        self._head = head
        self._device.tell("study")
        return result

    async def _read_missing(self) -> None:
        keys = list(self._memory.missing)
        found = await asyncio.gather(*map(self._storage.read, keys))
        self._memory.blobs |= {k: own.get(k, b"") for k, own in zip(keys, found, strict=True)}
        await self._catch_up()

    def _head_after(self, keys: list[str]) -> str:
        name, earlier = secrets.token_hex(6), _log_in(self._head)[1 - _LOGGED_CHANGES :]
        return json.dumps([*earlier, (name, keys)] if len(keys) <= _LOGGED_KEYS else [(name, [])])

    async def _catch_up(self) -> bool:
        """Take in what other tabs have stored. False if there is nothing."""
        before = self._head
        while (head := await text_at(self._storage, HEAD)) != self._head:
            await require_format(self._storage)
            self._memory.blobs.clear()
            keys, self._head = _changed_between(self._head, head), _UNLOADED
            documents: Mapping[str, Value | None]
            if keys is None:
                self._memory.clear()
                documents = await self._storage.read(ROWS)
            else:
                documents = {key: await text_at(self._storage, key) for key in keys}
            for number, (key, document) in enumerate(documents.items(), start=1):
                self._memory.put(key, document)
                if number % _DOCUMENTS_AT_ONCE == 0:
                    await self._device.give_way()
            self._head = head  # what has changed meanwhile is in the next head's log
        return self._head != before


def _changed_between(earlier: str | None, later: str | None) -> set[str] | None:
    """The documents that differ between two heads, unless the log is too short to tell."""
    known, log = _log_in(earlier), _log_in(later)
    names = [name for name, _ in log]
    if not known or known[-1][0] not in names:
        return None
    return {key for _, keys in log[names.index(known[-1][0]) + 1 :] for key in keys}


def _log_in(head: str | None) -> _Log:
    try:
        return [(str(name), list(map(str, keys))) for name, keys in json.loads(head or "[]")]
    except DAMAGE:
        return []
