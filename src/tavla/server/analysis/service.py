"""Runs rankings, counts and rollouts on the engine's threads. Hanging up ends a stream's work."""

import functools
from collections.abc import AsyncIterator, Callable, Sequence
from typing import TypeVar

from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.rules.position import has_contact
from tavla.server.compute.engine import ServerEngine
from tavla.server.compute.priorities import Priority
from tavla.table.positions.analysis import ranking, rollout_rounds
from tavla.table.positions.analysis_schemas import BestPlaysView, Question, RolloutView
from tavla.table.positions.figures import FiguresView, figures

Result = TypeVar("Result")


async def rank(
    threads: ServerEngine,
    question: Question,
    roll: Roll,
    play: Play | None,
    *,
    deep: bool = False,
    count: int | None = None,
) -> AsyncIterator[BestPlaysView]:
    """The best few plays or the best `count`, as a stream of one."""
    job = functools.partial(
        ranking, question=question, roll=roll, play=play, deep=deep, count=count
    )
    yield await _answer(threads, question, job, is_long=deep or count is not None)


async def count_figures(
    threads: ServerEngine, question: Question, play: Play | None
) -> FiguresView:
    """The shots, or the effective pip counts, which can take half a second."""
    job = functools.partial(figures, question=question, play=play)
    return await _answer(threads, question, job, is_long=not has_contact(question.position))


async def _answer(
    threads: ServerEngine, question: Question, job: Callable[..., Result], *, is_long: bool
) -> Result:
    """A long job stays off the thread of hints and rankings, and pauses for them."""
    thread, priority = (
        (threads.deep, Priority.AWAITED) if is_long else (threads.questions, Priority.MOVE)
    )
    with threads.priorities.pausing(priority) as cancel:
        return await thread.run_if_free(question.rules, lambda engine: job(engine, cancel=cancel))


async def roll_out(
    threads: ServerEngine, question: Question, plays: Sequence[Play], made: Play | None
) -> AsyncIterator[RolloutView]:
    """The plays' results so far, after each round of games."""
    with threads.priorities.pausing(Priority.BACKGROUND) as cancel:
        rounds = await threads.rollouts.run(
            question.rules, lambda engine: rollout_rounds(engine, question, plays, made, cancel)
        )
        while view := await threads.rollouts.run(question.rules, lambda _: next(rounds, None)):
            yield view
