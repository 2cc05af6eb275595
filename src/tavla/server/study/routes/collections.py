"""Private routes for a student's collections."""

from http import HTTPStatus

from fastapi import APIRouter

from tavla.server.study.routes.reviews import ReviewsDep
from tavla.server.web.dependencies import VisitorDep
from tavla.study.collecting import collect
from tavla.study.schemas.collections import (
    Collecting,
    CollectionHead,
    CollectionView,
    Naming,
    Number,
    Offset,
)
from tavla.study.schemas.progress import Limit
from tavla.study.store import collections

router = APIRouter(prefix="/api/collections")


@router.post("")
async def add_collection(
    asked: Collecting, service: ReviewsDep, visitor: VisitorDep
) -> CollectionHead:
    """Keep a search's result. The same decisions under the same name give the same collection."""
    with service.searching(visitor) as searcher:
        return await collect(searcher, asked)


@router.get("")
async def list_collections(service: ReviewsDep, visitor: VisitorDep) -> list[CollectionHead]:
    """The visitor's named collections, the latest first."""
    student = service.student(visitor)
    return await student.read(lambda c: collections.named(c, student.identity))


@router.get("/{collection_id}")
async def read_collection(
    collection_id: str, limit: Limit, service: ReviewsDep, visitor: VisitorDep, offset: Offset = 0
) -> CollectionView:
    """A collection with some of its positions."""
    with service.searching(visitor) as searcher:
        student = searcher.student
        async with searcher.turn:
            return await student.read(
                lambda c: collections.view(c, student.identity, collection_id, limit, offset)
            )


@router.patch("/{collection_id}", status_code=HTTPStatus.NO_CONTENT)
async def rename_collection(
    collection_id: str, naming: Naming, service: ReviewsDep, visitor: VisitorDep
) -> None:
    """Give a collection a name, or another."""
    student = service.student(visitor)
    await student.write(
        lambda c: collections.rename(c, student.identity, collection_id, naming.name)
    )


@router.delete("/{collection_id}", status_code=HTTPStatus.NO_CONTENT)
async def delete_collection(collection_id: str, service: ReviewsDep, visitor: VisitorDep) -> None:
    """Delete a collection and its round."""
    student = service.student(visitor)
    await student.write(lambda c: collections.remove(c, student.identity, collection_id))


@router.delete("/{collection_id}/positions/{number}", status_code=HTTPStatus.NO_CONTENT)
async def remove_position(
    collection_id: str, number: Number, service: ReviewsDep, visitor: VisitorDep
) -> None:
    """Take a position out of a collection, if it is there."""
    student = service.student(visitor)
    await student.write(
        lambda c: collections.remove_position(c, student.identity, collection_id, number)
    )
