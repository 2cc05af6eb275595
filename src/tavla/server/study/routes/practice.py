"""Private routes for practice. All that they remember is in the database."""

import functools
from collections.abc import Collection
from http import HTTPStatus

import sqlalchemy as sa
from fastapi import APIRouter

from tavla.api.errors import NotFoundError, StoreError
from tavla.server.core import Core, CoreDep
from tavla.server.db.transactions import read, snapshot, transaction, write
from tavla.server.study.store.changes import lock_sender
from tavla.server.tables.dependencies import GuardDep
from tavla.server.web.auth import Visitor
from tavla.server.web.dependencies import VisitorDep
from tavla.study import practice
from tavla.study.schedule import Day
from tavla.study.schemas.practice import NextView, Practising, PuzzleAnswer, RoundView, VerdictView
from tavla.study.store.decks import Deck, Puzzle, deck_named, note_confirmed

router = APIRouter(prefix="/api/practice")


@router.post("/round")
def read_round(asked: Practising, core: CoreDep, visitor: VisitorDep) -> RoundView:
    """How far today's round of a deck is."""
    with snapshot(core.database) as connection:
        return practice.round_view(_deck(core, visitor, asked, connection))


@router.post("/next")
async def next_puzzle(asked: Practising, core: CoreDep, visitor: VisitorDep) -> NextView:
    """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""
    deck, refuted = functools.partial(_deck, core, visitor, asked), set[str]()
    while True:
        view, puzzle = await read(core.database, lambda c: practice.next_puzzle(deck(c, refuted)))
        if puzzle is None or puzzle.mistake is None or puzzle.mistake.confirmed:
            return view
        is_right = (await _judge(core, visitor, puzzle, puzzle.mistake.play))["is_right"]
        try:
            await write(core.database, note_confirmed, puzzle.mistake, not is_right)
        except StoreError:  # on a full disk it is judged again next time
            if not is_right:
                return view
            refuted.add(puzzle.decision.key)


@router.post("/answer")
async def answer_puzzle(
    answer: PuzzleAnswer, core: CoreDep, guard: GuardDep, visitor: VisitorDep
) -> VerdictView:
    """Judge a play, or show the solution. The first try sets when the puzzle comes back."""

    def note(connection: sa.Connection) -> None:
        lock_sender(connection, visitor)
        is_open = answer.play is not None and not view["is_right"]
        deck(connection).note_try(answer.puzzle, is_right=view["is_right"], is_open=is_open)

    deck = functools.partial(_deck, core, visitor, answer)
    if not (puzzle := await read(core.database, lambda c: deck(c).find(answer.puzzle))):
        raise NotFoundError.of("unknown_puzzle")
    await guard.check_position(visitor, puzzle.decision.position, puzzle.decision.roll)
    view = await _judge(core, visitor, puzzle, answer.play)
    await write(core.database, note)
    return view


@router.post("/again", status_code=HTTPStatus.NO_CONTENT)
def begin_round(asked: Practising, core: CoreDep, visitor: VisitorDep) -> None:
    """Begin another round today."""
    with transaction(core.database) as connection:
        lock_sender(connection, visitor)
        _deck(core, visitor, asked, connection).end_round()


def _deck(
    core: Core,
    visitor: Visitor,
    asked: Practising,
    connection: sa.Connection,
    without: Collection[str] = (),
) -> Deck:
    day = Day.at(core.clock.date(), asked.utc_offset)
    return deck_named(connection, visitor.identified(), asked.deck, day, without)


async def _judge(core: Core, visitor: Visitor, puzzle: Puzzle, play: str | None) -> VerdictView:
    core.limits.engine_jobs.spend(visitor)
    job = functools.partial(practice.verdict_view, puzzle=puzzle, answer=play)
    return await core.engine.questions.run_if_free(puzzle.decision.rules, job)
