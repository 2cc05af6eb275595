"""Rankings and rollouts for the page. The work ends when the client hangs up."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tavla.analysis.review import CANDIDATES
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.server.analysis.schemas import PLIES, Question, RankingView, RolloutView
from tavla.server.analysis.views import ranking_view
from tavla.server.compute.engine import ServerEngine
from tavla.server.compute.priorities import Priority

if TYPE_CHECKING:
    from tavla.engine import Engine

ROLLOUT_GAMES = 1296

_SHOWN = 5


async def rank(
    threads: ServerEngine,
    question: Question,
    roll: Roll,
    play: Play | None,
    *,
    deep: bool,
) -> AsyncIterator[RankingView]:
    """The best few plays, and the given one wherever it stands, all judged alike."""
    position, rules, away = question

    def job(engine: "Engine") -> RankingView:
        search: dict[str, Any] = {"plies": PLIES, "deep": deep, "away": away, "cancel": cancel}
        if play is None:
            ranked = engine.rank_plays(position, roll, shown=_SHOWN, **search)[:_SHOWN]
        else:
            ranked = engine.compare(
                position, roll, play, shown=CANDIDATES, alike=True, **search
            ).ranked
        return ranking_view(question, ranked, play)

    thread, priority = (
        (threads.deep, Priority.AWAITED) if deep else (threads.questions, Priority.MOVE)
    )
    with threads.priorities.pausing(priority) as cancel:
        yield await thread.run_if_free(rules, job)


async def roll_out(
    threads: ServerEngine, question: Question, plays: Sequence[Play], made: Play | None
) -> AsyncIterator[RolloutView]:
    """The plays' results so far, after each round of games on the same dice."""
    position, rules, away = question

    def begin(engine: "Engine") -> Iterator[RolloutView]:
        for games, ranked in engine.roll_out_in_rounds(
            position, plays, games=ROLLOUT_GAMES, away=away, cancel=cancel
        ):
            view = ranking_view(question, sorted(ranked, key=lambda one: -one.equity), made)
            yield RolloutView(**view, games=games, of=ROLLOUT_GAMES)

    with threads.priorities.pausing(Priority.BACKGROUND) as cancel:
        rounds = await threads.rollouts.run(rules, begin)
        while view := await threads.rollouts.run(rules, lambda _: next(rounds, None)):
            yield view
