"""Sets puzzles and judges their answers. All that it remembers is in the database."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa

from tavla.analysis.facts import compare_plays
from tavla.analysis.review_json import reasons_json
from tavla.api.errors import NotFoundError
from tavla.server.compute.engine_thread import EngineThread
from tavla.server.core import Core
from tavla.server.db.transactions import snapshot, transaction
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.web.auth import Visitor
from tavla.study.decisions import Decision
from tavla.study.schedule import Day
from tavla.study.schemas import practice as schemas
from tavla.study.store import cards as store
from tavla.study.store.decks import Deck, Puzzle, deck_named
from tavla.table.positions.views import ranked_view

if TYPE_CHECKING:
    from tavla.engine import Engine

Result = TypeVar("Result")


class PracticeService:
    """`questions` is the thread on which the engine answers at once."""

    def __init__(self, core: Core, guard: HelpGuard, questions: EngineThread) -> None:
        self._core, self._guard, self._questions = core, guard, questions

    async def round(self, visitor: Visitor, asked: schemas.Practising) -> schemas.RoundView:
        """How far today's round is."""
        return await self._with_deck(snapshot, visitor, asked, _round_view)

    async def next_puzzle(self, visitor: Visitor, asked: schemas.Practising) -> schemas.NextView:
        """The puzzle that is open, or else the next one whose mistake a deeper search confirms."""
        while True:
            view, puzzle = await self._with_deck(snapshot, visitor, asked, _next)
            if puzzle is None or puzzle.mistake is None or puzzle.mistake.confirmed:
                return view
            await self._confirm(visitor, asked, puzzle)

    async def answer(self, visitor: Visitor, answer: schemas.PuzzleAnswer) -> schemas.VerdictView:
        """Judge a play, or show the solution, which counts as a failure."""
        key = answer.puzzle
        puzzle = await self._with_deck(snapshot, visitor, answer, lambda c, d, _: d.find(c, key))
        if puzzle is None:
            raise NotFoundError.of("unknown_puzzle")
        decision = Decision.from_key(key)
        await self._guard.check_position(visitor, decision.position, decision.roll)
        view = await self._ask(visitor, decision, lambda j: _verdict_view(j, puzzle, answer.play))
        is_right = view["is_right"]
        is_open = answer.play is not None and not is_right

        def note(connection: sa.Connection, deck: Deck, day: Day) -> None:
            store.note_try(connection, deck, key, day, is_right=is_right, is_open=is_open)

        await self._with_deck(transaction, visitor, answer, note)
        return view

    async def end_round(self, visitor: Visitor, asked: schemas.Practising) -> None:
        """Let another round of the deck begin today."""
        await self._with_deck(transaction, visitor, asked, lambda c, d, _: store.end_round(c, d))

    async def _confirm(self, visitor: Visitor, asked: schemas.Practising, puzzle: Puzzle) -> None:
        decision, mistake = Decision.from_key(puzzle.key), puzzle.mistake
        assert mistake is not None
        view = await self._ask(visitor, decision, lambda j: _verdict_view(j, puzzle, mistake.play))

        def note(connection: sa.Connection, *_: object) -> None:
            store.note_confirmed(connection, mistake, confirmed=not view["is_right"])

        await self._with_deck(transaction, visitor, asked, note)

    async def _ask(
        self, visitor: Visitor, decision: Decision, job: Callable[["Engine"], Result]
    ) -> Result:
        self._core.limits.engine_jobs.spend(visitor)
        return await self._questions.run_if_free(decision.rules, job)

    async def _with_deck(
        self,
        connect: Callable[[sa.Engine], AbstractContextManager[sa.Connection]],
        visitor: Visitor,
        asked: schemas.Practising,
        work: Callable[[sa.Connection, Deck, Day], Result],
    ) -> Result:
        def run() -> Result:
            day = Day.at(self._core.clock.date(), asked.utc_offset)
            with connect(self._core.database) as connection:
                return work(connection, deck_named(connection, asked.deck, visitor), day)

        return await asyncio.to_thread(run)


def _round_view(connection: sa.Connection, deck: Deck, day: Day) -> schemas.RoundView:
    tried = store.round_so_far(connection, deck, day)
    left = deck.count_upcoming(connection, day, max(deck.size - len(tried), 0))
    return {"results": [card.was_right for card in tried], "left": left}


def _next(
    connection: sa.Connection, deck: Deck, day: Day
) -> tuple[schemas.NextView, Puzzle | None]:
    view, last = _round_view(connection, deck, day), store.round_so_far(connection, deck, day)[-1:]
    puzzle = deck.find(connection, last[0].decision) if last and last[0].is_open else None
    is_open = puzzle is not None
    if view["left"] and not is_open:
        puzzle = deck.first_upcoming(connection, day)
    more = (deck.repeats and bool(last)) or bool(deck.count_upcoming(connection, day, 1))
    return {
        **view,
        "puzzle": _puzzle_view(puzzle, is_open) if puzzle else None,
        "more": more,
    }, puzzle


def _puzzle_view(puzzle: Puzzle, is_open: bool) -> schemas.PuzzleView:
    from tavla.analysis.openings import openings

    decision = Decision.from_key(puzzle.key)
    after = None if puzzle.mistake else openings()[decision.position.id, decision.roll].after
    return {
        "id": puzzle.key,
        "decision": decision.view(),
        "after": {"roll": after[0], "play": after[1]} if after else None,
        "is_open": is_open,
    }


def _verdict_view(judge: "Engine", puzzle: Puzzle, answer: str | None) -> schemas.VerdictView:
    from tavla.analysis.openings import openings
    from tavla.analysis.puzzles import judge_answer, judge_opening

    decision = Decision.from_key(puzzle.key)
    position, roll, rules = decision.position, decision.roll, decision.rules
    play = None if answer is None else position.parse_play(answer, roll, rules)
    original: schemas.OriginalView | None = None
    if puzzle.mistake:
        made = position.parse_play(puzzle.mistake.play, roll, rules)
        found = judge_answer(judge, position, roll, decision.scores, play or made)
        facts = compare_plays(position, made, found.ranked[0].play, rules)
        original = {"play": puzzle.mistake.play, "reasons": reasons_json(facts)}
    else:
        opening = openings()[position.id, roll]
        found = judge_opening(judge, opening, play or opening.plays[0].play)
    return {
        "plays": [ranked_view(entry) for entry in found.ranked],
        "played": found.played if play else None,
        "is_right": found.is_right and play is not None,
        "reasons": reasons_json(found.facts),
        "original": original,
    }
