"""The routes of reviews, progress and practice, as the server has them."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from tavla.device.core import IDENTITY, Device
from tavla.device.routing import File, Routes, Send
from tavla.device.study.limits import MOST_FILE_BYTES
from tavla.device.study.search import DeviceSearcher
from tavla.device.study.service import Study
from tavla.formats.bundles import members
from tavla.formats.converting import checked_mat
from tavla.rules.dice import parse_roll
from tavla.rules.errors import TavlaError
from tavla.rules.position import Position
from tavla.study.review_views import ShownReview, list_view
from tavla.study.schemas import reviews as schemas
from tavla.study.schemas.practice import NextView, Practising, PuzzleAnswer, RoundView, VerdictView
from tavla.study.schemas.progress import Limit, ProgressView, Starring, StarView
from tavla.study.schemas.reviews import Count, Reading
from tavla.study.schemas.search import MetOpponentView, Searching, SearchView
from tavla.study.store import counting, progress, reviews, stars

T = TypeVar("T")

routes = Routes()


@routes("POST /api/reviews")
async def add_reviews(
    device: Device, send: Send, body: bytes | None, name: str, rules: Reading | None = None
) -> None:
    """Keep the file in the body, or each file in a zip, and say what became of each."""
    study = await _study(device)
    for member in members(name, body or b"", MOST_FILE_BYTES):
        send(await study.add_member(member, rules))


@routes("POST /api/tables/{table_id}/review")
async def review_table(device: Device, table_id: str) -> schemas.AskedView:
    """The review of a match, finished or not."""
    return await device.part(Study).add_table(table_id)


@routes("GET /api/reviews")
async def list_reviews(device: Device, limit: Count) -> schemas.ReviewListView:
    """The latest reviews."""

    async def view(connection: sa.Connection) -> schemas.ReviewListView:
        page = await study.shown(connection, reviews.page(connection, IDENTITY, limit))
        return list_view(connection, IDENTITY, page, study.quota)

    study = await _study(device)
    return await study.read(view)


@routes("GET /api/reviews/{review_id}")
async def describe_review(device: Device, review_id: str) -> schemas.ReviewView:
    """A review without its games."""
    judge = device.part(Study).judge
    judge.wake()  # also if it is refused because the judge has stopped
    return await _of_review(device, review_id, lambda r: r.without_games(judge.standing(r.review)))


@routes("GET /api/reviews/{review_id}/games")
async def list_games(
    device: Device, review_id: str, first: Count
) -> list[schemas.ReviewedGameView]:
    """Some of a review's games, from number `first` on."""
    return await _of_review(device, review_id, lambda shown: shown.games(first))


@routes("GET /api/reviews/{review_id}/file")
async def download_file(device: Device, review_id: str) -> File:
    """The file as it was given."""
    content = await device.part(Study).read(lambda c: reviews.file_of(c, review_id))
    return File(content, "application/octet-stream")


@routes("GET /api/reviews/{review_id}/mat")
async def download_mat(device: Device, review_id: str) -> File:
    """The same file as a .mat."""
    transcript = await device.part(Study).transcript_of(review_id)
    await device.give_way()
    return File(checked_mat(transcript).encode(), "text/plain; charset=utf-8")


@routes("PATCH /api/reviews/{review_id}")
async def change_review(device: Device, review_id: str, body: schemas.ReviewChange) -> None:
    """Read a review's file in another way, or say whether she played."""
    if body.shared:
        raise TavlaError.of("device_alone")
    await device.part(Study).change_review(review_id, body)


@routes("DELETE /api/v1/reviews/{review_id}")
async def delete_review(device: Device, review_id: str) -> None:
    """Delete a review, with its file and its puzzles."""
    study = device.part(Study)
    await study.write(lambda c: reviews.remove(c, reviews.owned(c, review_id, IDENTITY)))


@routes("GET /api/own-names")
async def list_names(device: Device) -> list[schemas.NameView]:
    """The names that are hers, or may be."""
    return await (await _study(device)).read(lambda c: counting.offered_names(c, IDENTITY))


@routes("PUT /api/own-names")
async def choose_names(device: Device, body: schemas.OwnNames) -> None:
    """Say which names are hers, in the reviews that she has and in those to come."""
    await device.part(Study).write(lambda c: counting.set_names(c, IDENTITY, body.names))


@routes("GET /api/progress")
async def read_progress(device: Device) -> ProgressView:
    """Her PR over time, and where she loses most."""
    view = await (await _study(device)).read(lambda c: progress.progress_view(c, IDENTITY))
    device.part(DeviceSearcher).prepare()  # its page leads to searches
    return view


@routes("POST /api/search")
async def search_decisions(device: Device, body: Searching) -> SearchView:
    """The figures of her decisions that meet a query, and one page of them."""
    return await device.part(DeviceSearcher).search(body)


@routes("GET /api/search/opponents")
async def list_opponents(device: Device) -> list[MetOpponentView]:
    """Those whom she has met in the matches that can be searched."""
    return await device.part(DeviceSearcher).opponents()


@routes("GET /api/stars")
async def list_stars(device: Device, limit: Limit) -> list[StarView]:
    """Her starred positions, the latest first."""
    return await (await _study(device)).read(lambda c: stars.star_views(c, IDENTITY, limit))


@routes("PUT /api/stars")
async def add_star(device: Device, body: Starring) -> None:
    """Star a turn of a review, or change its note."""
    await device.part(Study).write(lambda c: stars.add(c, IDENTITY, body, device.now()))


@routes("DELETE /api/stars")
async def remove_star(device: Device, position: str, roll: str) -> None:
    """Take a star and its note away."""
    place = Position.from_id(position), parse_roll(roll)
    await device.part(Study).write(lambda c: stars.remove(c, IDENTITY, *place))


@routes("POST /api/practice/round")
async def read_round(device: Device, body: Practising) -> RoundView:
    """How far today's round of a deck is."""
    return await (await _study(device)).round_of(body)


@routes("POST /api/practice/next")
async def next_puzzle(device: Device, body: Practising) -> NextView:
    """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""
    return await (await _study(device)).next_puzzle(body)


@routes("POST /api/practice/answer")
async def answer_puzzle(device: Device, body: PuzzleAnswer) -> VerdictView:
    """Judge an answer, or show the solution."""
    return await device.part(Study).answer_puzzle(body)


@routes("POST /api/practice/again")
async def begin_round(device: Device, body: Practising) -> None:
    """Begin another round today."""
    await device.part(Study).begin_round(body)


@routes("FOLLOW study")
async def follow_study(device: Device, send: Send) -> None:
    """News of each change of the study, and of each match that is to change it."""
    await _follow(device, send, "study", "unreviewed", "deleted")


@routes("FOLLOW review")
async def follow_review(device: Device, subject: str, send: Send) -> None:
    """News of a review's progress. It goes before the others for as long as it is followed."""
    judge = device.part(Study).judge
    judge.awaited.append(subject)
    judge.wake()
    try:
        await _follow(device, send, "study", "deleted", "review")
    finally:
        judge.awaited.remove(subject)


async def _follow(device: Device, send: Send, *topics: str) -> None:
    changed = asyncio.Event()
    with contextlib.ExitStack() as listeners:
        for topic in topics:
            listeners.enter_context(device.listening(topic, lambda _: changed.set()))
        while True:
            changed.clear()
            send({"type": "changed", "detail": None})
            await changed.wait()


async def _study(device: Device) -> Study:
    """The study, once it has every finished match and no deleted one."""
    await (study := device.part(Study)).follow_orders()
    return study


async def _of_review(device: Device, review_id: str, view_of: Callable[[ShownReview], T]) -> T:
    async def view(connection: sa.Connection) -> T:
        (shown,) = await study.shown(connection, [reviews.owned(connection, review_id, IDENTITY)])
        return view_of(shown)

    await (study := device.part(Study)).drop_deleted()
    return await study.read(view)
