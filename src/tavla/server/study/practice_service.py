"""Sets puzzles and judges their answers. All that it remembers is in the database."""

import functools

import sqlalchemy as sa

from tavla.api.errors import NotFoundError
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.study.store.changes import lock_sender
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.web.auth import Visitor
from tavla.study import practice
from tavla.study.decisions import Decision
from tavla.study.schedule import Day
from tavla.study.schemas.practice import NextView, Practising, PuzzleAnswer, RoundView, VerdictView
from tavla.study.store.decks import Deck, Puzzle, deck_named, note_confirmed


class PracticeService:
    """A visitor's practice, on the engine's thread for questions."""

    def __init__(self, core: Core, guard: HelpGuard) -> None:
        self._core, self._database, self._guard = core, core.database, guard

    async def round(self, visitor: Visitor, asked: Practising) -> RoundView:
        """How far today's round is."""
        deck = functools.partial(self._deck, visitor.identified(), asked)
        return await read(self._database, lambda c: practice.round_view(deck(c)))

    async def next_puzzle(self, visitor: Visitor, asked: Practising) -> NextView:
        """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""
        deck = functools.partial(self._deck, visitor.identified(), asked)
        while True:
            view, puzzle = await read(self._database, lambda c: practice.next_puzzle(deck(c)))
            if puzzle is None or puzzle.mistake is None or puzzle.mistake.confirmed:
                return view
            verdict = await self._judge(visitor, puzzle, puzzle.mistake.play)
            note = functools.partial(note_confirmed, puzzle.mistake, not verdict["is_right"])
            await write(self._database, note)

    async def answer(self, visitor: Visitor, answer: PuzzleAnswer) -> VerdictView:
        """Judge a play, or show the solution, which counts as a failure."""

        def note(connection: sa.Connection) -> None:
            lock_sender(connection, visitor)
            is_open = answer.play is not None and not view["is_right"]
            deck(connection).note_try(answer.puzzle, is_right=view["is_right"], is_open=is_open)

        deck = functools.partial(self._deck, visitor.identified(), answer)
        if not (puzzle := await read(self._database, lambda c: deck(c).find(answer.puzzle))):
            raise NotFoundError.of("unknown_puzzle")
        decision = Decision.from_key(puzzle.key)
        await self._guard.check_position(visitor, decision.position, decision.roll)
        view = await self._judge(visitor, puzzle, answer.play)
        await write(self._database, note)
        return view

    async def end_round(self, visitor: Visitor, asked: Practising) -> None:
        """Let another round of the deck begin today."""
        await write(
            self._database, lambda c: self._deck(lock_sender(c, visitor), asked, c).end_round()
        )

    async def _judge(self, visitor: Visitor, puzzle: Puzzle, play: str | None) -> VerdictView:
        self._core.limits.engine_jobs.spend(visitor)
        return await self._core.engine.questions.run_if_free(
            Decision.from_key(puzzle.key).rules, lambda e: practice.verdict_view(e, puzzle, play)
        )

    def _deck(self, student: bytes, asked: Practising, connection: sa.Connection) -> Deck:
        day = Day.at(self._core.clock.date(), asked.utc_offset)
        return deck_named(connection, student, asked.deck, day)
