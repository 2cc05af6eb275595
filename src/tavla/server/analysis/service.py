"""Runs rankings and rollouts on the engine's threads. The work ends when the client hangs up."""

from collections.abc import AsyncIterator, Sequence

from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.server.compute.engine import ServerEngine
from tavla.server.compute.priorities import Priority
from tavla.table.positions.analysis import ranking, rollout_rounds
from tavla.table.positions.analysis_schemas import BestPlaysView, Question, RolloutView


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
    is_long = deep or count is not None
    thread, priority = (
        (threads.deep, Priority.AWAITED) if is_long else (threads.questions, Priority.MOVE)
    )
    with threads.priorities.pausing(priority) as cancel:
        yield await thread.run_if_free(
            question.rules,
            lambda engine: ranking(
                engine, question, roll, play, deep=deep, count=count, cancel=cancel
            ),
        )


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
