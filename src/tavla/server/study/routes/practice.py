"""Private routes for practice. All that they remember is in the database."""

from http import HTTPStatus

from fastapi import APIRouter

from tavla.server.study.routes.reviews import ReviewsDep
from tavla.server.web.dependencies import VisitorDep
from tavla.study.schemas.practice import NextView, Practising, PuzzleAnswer, RoundView, VerdictView

router = APIRouter(prefix="/api/practice")


@router.post("/round")
async def read_round(asked: Practising, service: ReviewsDep, visitor: VisitorDep) -> RoundView:
    """How far today's round of a deck is."""
    return await service.student(visitor).round_of(asked)


@router.post("/next")
async def next_puzzle(asked: Practising, service: ReviewsDep, visitor: VisitorDep) -> NextView:
    """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""
    return await service.student(visitor).next_puzzle(asked)


@router.post("/answer")
async def answer_puzzle(
    answer: PuzzleAnswer, service: ReviewsDep, visitor: VisitorDep
) -> VerdictView:
    """Judge an answer, or show the solution. The first try sets when the puzzle comes back."""
    return await service.student(visitor).answer_puzzle(answer)


@router.post("/again", status_code=HTTPStatus.NO_CONTENT)
async def begin_round(asked: Practising, service: ReviewsDep, visitor: VisitorDep) -> None:
    """Begin another round today."""
    await service.student(visitor).begin_round(asked)
