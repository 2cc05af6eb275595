"""Merges reviews. Each is made anew from its match or file, and only its judged games are taken."""

import contextlib
import sys
import zlib
from collections.abc import Container
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import BaseModel

from tavla.device.backup_file import Item
from tavla.device.core import IDENTITY, Device
from tavla.device.restoring.matches import Matches
from tavla.device.study.documents import DAMAGE, blob_key, require_date, rows_in
from tavla.device.study.limits import MOST_FILE_BYTES, DeviceQuota, file_source
from tavla.study.decisions import situation_in
from tavla.study.packing import check, unpack
from tavla.study.schemas.reviews import Reading
from tavla.study.sources import Source, table_source
from tavla.study.store import counting, finishing, reviews
from tavla.study.store.schema import collected, stars
from tavla.study.summary import Summary, sum_up

_NO_QUOTA = DeviceQuota(sys.maxsize, sys.maxsize)  # or else a merge could lose something


class _Row(BaseModel):
    """What is used of a review's row."""

    id: str
    played_at: float
    dated: bool
    table_id: str | None
    sequence: int | None
    file_name: str | None
    read_as: Reading | None
    nameless: bool
    mine: int | None
    whole: str
    legible_turns: int
    helped: int
    faults: int


class _Game(NamedTuple):
    review_id: str
    number: int
    network: str
    packed: bytes


class _Saved(NamedTuple):
    """`holders` are its table's. It has a `summary` if all its games are judged."""

    row: _Row
    source: Source
    holders: list[bytes | None]
    games: list[_Game]
    summary: Summary | None


Added = dict[str, _Saved]
"""The reviews that are new or replaced, by their IDs on this device."""


class Reviews:
    """`starred` gets the positions and rolls of the file's stars, before any review is taken."""

    def __init__(
        self, device: Device, matches: Matches, starred: Container[tuple[str, str]]
    ) -> None:
        self._give_way, self._matches, self._starred = device.give_way, matches, [starred]
        self._of_tables: dict[str, reviews.Review] = {}
        self._of_files: dict[object, str] = {}
        self._known: dict[str, str] = {}
        self._saved: list[_Saved] = []

    def look_at(self, connection: sa.Connection) -> None:
        """Note what the device has, so that it need not be made anew."""
        found = [one for one in reviews.page(connection, IDENTITY, None) if not one.error]
        self._of_tables = {one.table_id: one for one in found if one.table_id}
        self._of_files = {_version(one): one.id for one in found if not one.table_id}
        own = connection.execute(sa.select(stars.c.position, stars.c.roll))
        self._starred.append(set(map(tuple, own)))
        kept = connection.scalars(sa.select(collected.c.decision))
        self._starred.append(set(map(situation_in, kept)))

    def take(self, item: Item) -> None:
        """Check a review, and keep it unless the device has it."""
        (row,) = map(_Row.model_validate, rows_in(item.texts[item.key], "reviews"))
        holders: list[bytes | None] = []
        if row.table_id:
            if not (table := self._matches.last) or table.saved_id != row.table_id:
                return  # its match is damaged, and has been counted
            if (own := self._of_tables.get(table.id)) and own.sequence >= row.sequence:
                self._known[row.id] = own.id
                return
            source = table_source(state := table.state(), row.sequence)
            holders = [holder.identity for holder in state.holders]
            if not 0 <= source.columns["sequence"] <= len(state.events):
                raise ValueError(row.sequence)
        elif known := self._of_files.get(_version(row)):
            self._known[row.id] = known
            return
        else:
            content = _unpacked(item.blobs[blob_key(row.id, "file")])
            source = file_source(row.file_name or "", content, row.read_as, row.played_at)
        source = source.having(played_at=require_date(row.played_at), dated=row.dated)
        games, summary = self._judged(item, row.id, source)
        self._saved.append(_Saved(row, source._replace(games=[]), holders, games, summary))

    async def merge(self, connection: sa.Connection) -> tuple[dict[str, str], Added]:
        """Add them. This gives each one's ID on the device, if its turns are the same there."""
        ids, added = dict(self._known), Added()
        for saved in self._saved:
            review, is_added = _keep(connection, saved)
            if is_added or review.table_id or review.whole == saved.source.columns["whole"]:
                ids[saved.row.id] = review.id
            if is_added:
                added[review.id] = saved
                for _, number, network, packed in saved.games:
                    reviews.add_game(connection, review.id, number, network, packed)
            await self._give_way()
        return ids, added

    async def finish(self, connection: sa.Connection, added: Added) -> None:
        """Finish those whose games are all judged. The judge does the others."""
        for review_id, saved in added.items():
            if summary := saved.summary:
                own = [mistake | {"review_id": review_id} for mistake in summary.mistakes]
                review = reviews.owned(connection, review_id, IDENTITY)
                finishing.finish(connection, review, summary._replace(mistakes=own))
                await self._give_way()

    def _judged(
        self, item: Item, review_id: str, source: Source
    ) -> tuple[list[_Game], Summary | None]:
        """The judged games and their summary, or none if they are damaged or of other games."""
        names, games = source.columns["names"], []
        with contextlib.suppress(*DAMAGE):
            for number, row in enumerate(rows_in(item.texts[item.key], "review_games")):
                packed = item.blobs[blob_key(review_id, number)]
                check(_unpacked(packed))
                judged, players = unpack(packed, names)
                if (judged.game, players) != (source.games[number], source.players[number]):
                    raise ValueError(number)
                games.append(_Game(review_id, number, str(row["network"]), packed))
            summary = sum_up(games, names)
            places = summary.places.items()  # only those that she keeps, since they are large
            starred = {key: one for key, one in places if any(key in s for s in self._starred)}
            is_done = len(games) == len(source.games)
            return games, summary._replace(places=starred) if is_done else None
        return [], None


def _keep(connection: sa.Connection, saved: _Saved) -> tuple[reviews.Review, bool]:
    """The device's review of a saved one's match, and whether that is now the saved one."""
    row, source = saved.row, saved.source
    if table_id := source.columns.get("table_id"):
        own = reviews.first(connection, table_id=table_id)
        if own and own.sequence > source.columns["sequence"]:
            return own, False
        review, outcome = reviews.keep_table(connection, IDENTITY, saved.holders, source, _NO_QUOTA)
        return review, outcome != "known"
    review, outcome = reviews.keep_file(connection, IDENTITY, source, _NO_QUOTA)
    if outcome == "replaced":
        reviews.replace_source(connection, review, source)
        review = reviews.owned(connection, review.id, IDENTITY)
    if review.nameless and review.mine is None and row.mine is not None:
        counting.claim(connection, review, is_mine=True)
    return review, outcome != "known"


def _version(row: Any) -> object:
    """It is the same for two files' reviews of which neither has anything to add to the other."""
    is_claimed = row.nameless and row.mine is not None
    return row.whole, row.legible_turns, row.helped, row.faults, is_claimed


def _unpacked(blob: bytes) -> bytes:
    content = (stream := zlib.decompressobj()).decompress(blob, MOST_FILE_BYTES + 1)
    if not stream.eof:
        raise ValueError(len(content))
    return content
