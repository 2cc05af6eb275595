"""Rankings and rollouts for the page. The work ends when the client hangs up."""

from collections.abc import AsyncIterator, Iterator, Sequence
from typing import TYPE_CHECKING

from tavla.analysis.review import CANDIDATES
from tavla.analysis.review_json import ChancesJson, chances_json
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


class AnalysisService:
    """Keeps nothing between requests, so any server process can answer one."""

    def __init__(self, engine: ServerEngine) -> None:
        self._engine = engine

    async def rank(
        self, question: Question, roll: Roll, play: Play | None, *, plies: int, deep: bool
    ) -> AsyncIterator[RankingView]:
        """The best few plays, and the given one wherever it stands, all judged alike."""
        position, rules, away = question

        def rank(engine: "Engine") -> RankingView:
            if play is None:
                ranked = engine.rank_plays(
                    position, roll, plies=plies, deep=deep, away=away, shown=_SHOWN, cancel=cancel
                )
                return ranking_view(question, ranked[:_SHOWN], None)
            found = engine.compare(
                position,
                roll,
                play,
                plies=plies,
                deep=deep,
                away=away,
                shown=CANDIDATES,
                alike=True,
                cancel=cancel,
            )
            return ranking_view(question, found.ranked, play)

        thread, priority = (
            (self._engine.deep, Priority.AWAITED)
            if deep
            else (self._engine.questions, Priority.MOVE)
        )
        with self._engine.priorities.pausing(priority) as cancel:
            yield await thread.run_if_free(rules, rank)

    async def evaluate(self, question: Question) -> ChancesJson:
        """The chances of the side about to roll."""
        position, rules, away = question
        chances = await self._engine.questions.run_if_free(
            rules, lambda engine: engine.evaluate(position, plies=PLIES, away=away)
        )
        return chances_json(chances)

    async def roll_out(
        self, question: Question, plays: Sequence[Play], made: Play | None
    ) -> AsyncIterator[RolloutView]:
        """The plays' results so far, after each round of games on the same dice."""
        position, rules, away = question

        def begin(engine: "Engine") -> Iterator[RolloutView]:
            for games, ranked in engine.roll_out_in_rounds(
                position, plays, games=ROLLOUT_GAMES, away=away, cancel=cancel
            ):
                view = ranking_view(question, sorted(ranked, key=lambda one: -one.equity), made)
                yield {
                    "plays": view["plays"],
                    "fault": view["fault"],
                    "games": games,
                    "of": ROLLOUT_GAMES,
                }

        with self._engine.priorities.pausing(Priority.BACKGROUND) as cancel:
            rounds = await self._engine.rollouts.run(rules, begin)
            while view := await self._engine.rollouts.run(rules, lambda _: next(rounds, None)):
                yield view
