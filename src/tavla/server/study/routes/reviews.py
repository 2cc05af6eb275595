"""The routes of reviews. Those under /api/v1 are public."""

import contextlib
from collections.abc import AsyncIterator
from http import HTTPStatus
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Depends, Request, Response
from starlette.requests import ClientDisconnect

from tavla.api.errors import TooLargeError
from tavla.formats.bundles import is_zip
from tavla.rules.errors import FileError
from tavla.server.core import CoreDep
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.study.awaited import Awaited
from tavla.server.study.service import SMALL_FILE_BYTES, ReviewService
from tavla.server.study.store import changes, seating
from tavla.server.tables.dependencies import TableDep
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import VisitorDep, provided
from tavla.server.web.event_stream import event_stream, stream_of
from tavla.study.review_views import ShownReview, asked_view, list_view
from tavla.study.schemas import reviews as schemas
from tavla.study.schemas.reviews import Count, Reading
from tavla.study.store import counting, reviews

UPLOAD_PATHS = {"/api/v1/reviews", "/api/reviews", "/api/reviews/own"}

_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_FILE_BODY = {"requestBody": {"required": True, "content": _FILE}}

router = APIRouter(prefix="/api/v1/reviews")
private_router = APIRouter(prefix="/api")


async def _upload(request: Request, core: CoreDep, visitor: VisitorDep) -> AsyncIterator[bytes]:
    """The body. One that takes much memory counts as under way, until its answer has ended."""
    visitor.identified()
    content, settings, large = bytearray(), core.settings, core.limits.large_uploads.hold(visitor)
    with contextlib.ExitStack() as held:
        try:
            async for chunk in request.stream():
                if len(content) <= SMALL_FILE_BYTES < len(content) + len(chunk):
                    held.enter_context(large)
                content += chunk
                if len(content) > settings.max_upload_bytes:
                    raise TooLargeError.of(
                        "file_too_large", megabytes=settings.max_upload_megabytes
                    )
        except ClientDisconnect:
            raise FileError.of("file_damaged") from None
        if len(content) <= SMALL_FILE_BYTES and is_zip(content):  # it may hold large files
            held.enter_context(large)
        whole = bytes(content)
        del content
        yield whole


ReviewsDep = Annotated[ReviewService, provided(ReviewService)]
AwaitedDep = Annotated[Awaited, provided(Awaited)]
UploadDep = Annotated[bytes, Depends(_upload)]


@router.post("", openapi_extra=_FILE_BODY)
async def add_review(
    content: UploadDep,
    service: ReviewsDep,
    visitor: VisitorDep,
    name: str = "",
    rules: Reading | None = None,
) -> schemas.AskedView:
    """Queue and keep a review of the match file in the body. The same match gives the same one.

    The repair of a damaged file replaces it in its review. `name` is the file's.
    `rules` says how to read a file that does not name its own.
    """
    return await service.add_file(visitor, name, content, rules)


@router.get("/{review_id}")
def read_review(
    review_id: str, core: CoreDep, awaited: AwaitedDep, visitor: VisitorDep
) -> schemas.StateView:
    """Your review, or a shared one. While you keep asking for it, it goes before others."""
    with snapshot(core.database) as connection:
        shown = _shown(connection, review_id, visitor)
        queued = awaited.ask(connection, shown.review)
        return {**asked_view(shown.review), **queued, "review": shown.public()}


@router.delete("/{review_id}", status_code=HTTPStatus.NO_CONTENT)
def delete_review(review_id: str, core: CoreDep, visitor: VisitorDep) -> None:
    """Delete your review, with its file and its puzzles."""
    with transaction(core.database) as connection:
        student = changes.lock_sender(connection, visitor)
        changes.remove(connection, reviews.owned(connection, review_id, student))


@private_router.post(
    "/reviews", responses=stream_of(schemas.UploadView | schemas.RefusedUploadView)
)
async def add_reviews(
    content: UploadDep,
    service: ReviewsDep,
    visitor: VisitorDep,
    name: str,
    rules: Reading | None = None,
) -> Response:
    """Queue the file in the body, or each file in a zip, and say what became of each."""
    return event_stream(service.add_files(visitor, name, content, rules))


@private_router.post("/reviews/own", openapi_extra=_FILE_BODY)
async def add_own_review(
    content: UploadDep, service: ReviewsDep, visitor: VisitorDep, name: str = ""
) -> schemas.AskedView:
    """Keep a match that the visitor has played on her device. She is the computer's opponent."""
    return await service.add_file(visitor, name, content, None, is_own=True)


@private_router.post("/tables/{table_id}/review")
async def review_table(
    table: TableDep, service: ReviewsDep, visitor: VisitorDep
) -> schemas.AskedView:
    """The review of a match that is over, or of an unfinished one that allows help."""
    return await service.add_table(visitor, table.state)


@private_router.get("/reviews")
def list_reviews(core: CoreDep, visitor: VisitorDep, limit: Count) -> schemas.ReviewListView:
    """The visitor's latest reviews."""
    with snapshot(core.database) as connection:
        found = reviews.page(connection, student := visitor.identified(), limit)
        page = seating.shown(connection, found, student)
        return list_view(connection, student, page, core.settings)


@private_router.get("/reviews/{review_id}")
def describe_review(
    review_id: str, core: CoreDep, awaited: AwaitedDep, visitor: VisitorDep
) -> schemas.ReviewView:
    """A review without its games."""
    with snapshot(core.database) as connection:
        shown = _shown(connection, review_id, visitor)
        return shown.without_games(awaited.ask(connection, shown.review))


@private_router.get("/reviews/{review_id}/games")
def list_games(
    review_id: str, first: Count, core: CoreDep, visitor: VisitorDep
) -> list[schemas.ReviewedGameView]:
    """Some of a review's games, from number `first` on."""
    with snapshot(core.database) as connection:
        return _shown(connection, review_id, visitor).games(first)


@private_router.get("/reviews/{review_id}/file", response_class=Response)
def download_file(review_id: str, core: CoreDep, visitor: VisitorDep) -> Response:
    """The file as its student gave it."""
    with snapshot(core.database) as connection:
        review = reviews.owned(connection, review_id, visitor.identified())
        content = reviews.file_of(connection, review.id)
    return Response(content, media_type="application/octet-stream")


@private_router.get("/reviews/{review_id}/mat", response_class=Response)
async def download_mat(review_id: str, service: ReviewsDep, visitor: VisitorDep) -> Response:
    """The same file as a .mat, also for its student alone."""
    text, headers = await service.mat_of(visitor, review_id), {"content-disposition": "attachment"}
    return Response(text, media_type="text/plain", headers=headers)


@private_router.patch("/reviews/{review_id}", status_code=HTTPStatus.NO_CONTENT)
async def change_review(
    review_id: str, change: schemas.ReviewChange, service: ReviewsDep, visitor: VisitorDep
) -> None:
    """Share a review or stop that, read its file in another way, or say whether she played."""
    await service.student(visitor).change_review(review_id, change)


@private_router.get("/own-names")
def list_names(core: CoreDep, visitor: VisitorDep) -> list[schemas.NameView]:
    """The names that are the visitor's, or may be."""
    with snapshot(core.database) as connection:
        return counting.offered_names(connection, visitor.identified())


@private_router.put("/own-names", status_code=HTTPStatus.NO_CONTENT)
def choose_names(chosen: schemas.OwnNames, core: CoreDep, visitor: VisitorDep) -> None:
    """Say which names are the visitor's, in the reviews that she has and in those to come."""
    with transaction(core.database) as connection:
        counting.set_names(connection, changes.lock_sender(connection, visitor), chosen.names)


def _shown(connection: sa.Connection, review_id: str, visitor: Visitor) -> ShownReview:
    review = reviews.visible(connection, review_id, visitor.identity)
    return seating.shown(connection, [review], visitor.identity)[0]
