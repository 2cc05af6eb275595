"""Private routes for searching a student's own decisions."""

from fastapi import APIRouter

from tavla.server.study.routes.reviews import ReviewsDep
from tavla.server.web.dependencies import VisitorDep
from tavla.study.schemas.search import MetOpponentView, Searching, SearchView

router = APIRouter(prefix="/api/search")


@router.post("")
async def search_decisions(
    asked: Searching, service: ReviewsDep, visitor: VisitorDep
) -> SearchView:
    """The figures of the visitor's decisions that meet a query, and one page of them."""
    with service.searching(visitor) as searcher:
        return await searcher.search(asked)


@router.get("/opponents")
async def list_opponents(service: ReviewsDep, visitor: VisitorDep) -> list[MetOpponentView]:
    """Those whom the visitor has met in the matches that can be searched."""
    with service.searching(visitor) as searcher:
        return await searcher.opponents()
