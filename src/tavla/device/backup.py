"""Saves all of a device in one file, and merges such a file into a device."""

import contextlib
from typing import Annotated

import sqlalchemy as sa
from pydantic import Field
from typing_extensions import TypedDict

from tavla.api.errors import is_passing
from tavla.device import backup_file
from tavla.device.backup_file import Item
from tavla.device.core import IDENTITY, Device
from tavla.device.restoring.collections import Collections
from tavla.device.restoring.matches import Matches
from tavla.device.restoring.notes import Notes
from tavla.device.restoring.reviews import Reviews
from tavla.device.routing import File, Routes, Send
from tavla.device.storage import OvertakenError, Storage, Value
from tavla.device.study import documents
from tavla.device.study.database import Database
from tavla.device.study.documents import BLOBS, DAMAGE, HEAD, ROWS
from tavla.device.study.service import Study
from tavla.study.store import collections

_REVIEWS, _COLLECTIONS = f"{ROWS}review/", f"{ROWS}collection/"
_ITEMS_AT_ONCE = 50

routes = Routes()


class RestoredView(TypedDict):
    """What was added or brought further, and what was damaged before it was saved."""

    matches: int
    reviews: int
    stars: int
    collections: int
    cards: int
    damaged: int
    settings: str | None


@routes("GET /device/backup")
async def save(
    device: Device,
    send: Send,
    settings: Annotated[str, Field(max_length=backup_file.MOST_SETTINGS)] | None = None,
) -> File:
    """A file with all matches, the study, and the page's settings.

    It copies what is stored without replaying or loading it, so no damage can stop it. What she has
    added to her reviews comes first, and a match's review follows that match.
    """
    storage, file = device.storage, backup_file.Writer(settings)
    rows = await storage.read(ROWS)
    for key in rows:
        if key != HEAD and not key.startswith(_REVIEWS):
            file.add(key, {key: rows[key]})
    of_table = {key: _table_of(rows[key]) for key in rows if key.startswith(_REVIEWS)}
    review_of = {table_id: key for key, table_id in of_table.items()}
    keys = []
    for table_id in (key.removeprefix("summary/") for key in await storage.read("summary/")):
        keys += [f"table/{table_id}", *([review_of[table_id]] if table_id in review_of else [])]
    keys += [key for key, table_id in of_table.items() if table_id is None]
    for number, key in enumerate(keys):
        send({"progress": number / len(keys)})
        file.add(key, await _entries_of(storage, key, rows))
    return File(file.finish(), "application/octet-stream")


@routes("POST /device/backup")
async def restore(device: Device, send: Send, body: bytes | None) -> RestoredView:
    """Add all of a file that the device lacks, in one write. Nothing on the device is lost."""
    content, count = body or b"", 0
    settings = backup_file.settings_in(content)
    for count, _ in enumerate(backup_file.items_in(content), start=1):  # to refuse it at once
        if count % _ITEMS_AT_ONCE == 0:
            await device.give_way()
    while True:
        await device.part(Study).drop_deleted()
        restoring = _Restoring(device)
        await device.part(Study).read(restoring.reviews.look_at)
        for number, item in enumerate(backup_file.items_in(content)):
            await restoring.take(item)
            if item.key.startswith(("table/", _REVIEWS)) or number % _ITEMS_AT_ONCE == 0:
                send({"progress": number / count})
                await device.give_way()
        with contextlib.suppress(OvertakenError):  # one of the matches was played meanwhile
            return await restoring.store(settings)


class _Restoring:
    def __init__(self, device: Device) -> None:
        self.matches, self.notes = Matches(device), Notes()
        self.reviews = Reviews(device, self.matches, self.notes.stars)
        self.collections = Collections(device)
        self._device, self._damaged = device, 0

    async def take(self, item: Item) -> None:
        try:
            if item.key.startswith("table/"):
                await self.matches.take(item)
            elif item.key.startswith(_REVIEWS):
                self.reviews.take(item)
            elif item.key.startswith(_COLLECTIONS):
                await self.collections.take(item)
            else:
                self.notes.take(item)
        except DAMAGE as error:
            if is_passing(error):
                raise
            self._damaged += 1

    async def store(self, settings: str | None) -> RestoredView:
        async def merge(connection: sa.Connection) -> RestoredView:
            self.notes.merge_names(connection)
            ids, added = await self.reviews.merge(connection)
            stars = self.notes.merge_stars(connection, ids)
            await self.reviews.finish(connection, added)  # which moves stars and cards
            kept = await self.collections.merge(connection, ids)
            self.notes.merge_rounds(connection)
            collections.prune(connection, IDENTITY)
            return RestoredView(
                matches=len(self.matches.expected),
                reviews=len(added),
                stars=stars,
                collections=kept,
                cards=self.notes.merge_cards(connection),
                damaged=self._damaged,
                settings=settings,
            )

        device, matches = self._device, self.matches
        database = device.part(Database)
        view: RestoredView = await database.run(merge, matches.changes(), matches.expected)
        for key in matches.expected:
            device.tell("table", key.split("/")[1])
        device.part(Study).judge.wake()
        return view


def _table_of(document: Value) -> str | None:
    with contextlib.suppress(*DAMAGE):
        (row,) = documents.rows_in(document, "reviews")
        return str(row["table_id"]) if row["table_id"] else None
    return None


async def _entries_of(storage: Storage, key: str, rows: dict[str, Value]) -> dict[str, Value]:
    name = key.rpartition("/")[2]
    if key in rows:
        return {key: rows[key], **await storage.read(f"{BLOBS}{name}/")}
    return await storage.read(f"{key}/") | await storage.read(f"unreviewed/{name}")
