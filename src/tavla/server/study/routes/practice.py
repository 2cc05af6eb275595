"""Private routes for practice."""

from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter

from tavla.server.study.practice_service import PracticeService
from tavla.server.web.dependencies import VisitorDep, provided
from tavla.study.schemas import practice as schemas

PracticeDep = Annotated[PracticeService, provided(PracticeService)]

router = APIRouter(prefix="/api/practice")


@router.post("/round")
async def read_round(
    asked: schemas.Practising, service: PracticeDep, visitor: VisitorDep
) -> schemas.RoundView:
    """How far today's round of a deck is."""
    return await service.round(visitor, asked)


@router.post("/next")
async def next_puzzle(
    asked: schemas.Practising, service: PracticeDep, visitor: VisitorDep
) -> schemas.NextView:
    """The puzzle to solve now. It is the same until it is solved or shown."""
    return await service.next_puzzle(visitor, asked)


@router.post("/answer")
async def answer_puzzle(
    answer: schemas.PuzzleAnswer, service: PracticeDep, visitor: VisitorDep
) -> schemas.VerdictView:
    """Judge a play, or show the solution. The first try sets when the puzzle comes back."""
    return await service.answer(visitor, answer)


@router.post("/again", status_code=HTTPStatus.NO_CONTENT)
async def begin_round(asked: schemas.Practising, service: PracticeDep, visitor: VisitorDep) -> None:
    """Begin another round today."""
    await service.end_round(visitor, asked)
