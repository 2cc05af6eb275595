"""Reviews, rankings and rollouts for the page, on a thread apart from the computer's turns.

Long work is cut into short jobs, so that visitors take turns. It ends when the client hangs up.
"""

import contextlib
import functools
import threading
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import TYPE_CHECKING

from tavla.analysis.review import Tallies, mark_of, review_game
from tavla.analysis.review_json import ChancesJson, chances_json, player_json
from tavla.formats.transcript import Transcript
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.server.compute.engine_thread import EngineThread
from tavla.server.positions.views import ranked_view
from tavla.server.study.schemas import PLIES, Question, RankingView, ReviewMessage, RolloutView
from tavla.server.study.views import game_view, start_view

if TYPE_CHECKING:
    from tavla.engine.judge import Judge

ROLLOUT_GAMES = 1296

_SHOWN = 5


class StudyService:
    """Keeps nothing between requests, so any server process can answer one."""

    def __init__(self, max_queue: int) -> None:
        self._thread = EngineThread("tavla-study", max_queue)

    def stop(self) -> None:
        """End the thread."""
        self._thread.stop()

    async def review(self, transcript: Transcript) -> AsyncIterator[ReviewMessage]:
        """What the file holds, then each game, and last the players' totals."""
        yield start_view(transcript)
        tallies = Tallies()
        with _cancelled_on_leaving() as cancel:
            for game in transcript.games:
                job = functools.partial(review_game, game=game, plies=PLIES, cancel=cancel)
                review = await self._thread.run(game.variant.rules, job)
                yield {"game": game_view(review, tallies.add(review))}
        yield {"players": [player_json(tally) for tally in tallies.players]}

    async def rank(
        self, question: Question, roll: Roll, play: Play | None, *, plies: int, deep: bool
    ) -> AsyncIterator[RankingView]:
        """The best few plays, and the given one wherever it stands, all judged alike."""
        position, rules, away = question

        def rank(judge: "Judge") -> RankingView:
            if play is None:
                ranked = judge.rank_alike(
                    position, roll, plies=plies, deep=deep, away=away, shown=_SHOWN, cancel=cancel
                )
                return {"plays": [ranked_view(entry) for entry in ranked[:_SHOWN]]}
            found = judge.compare(
                position,
                roll,
                play,
                plies=plies,
                deep=deep,
                away=away,
                shown=_SHOWN - 1,
                alike=True,
                cancel=cancel,
            )
            played = found.ranked.index(found.played)
            plays = [ranked_view(entry) for entry in found.ranked]
            return {"plays": plays, "played": played, "mark": mark_of(found.loss)}

        with _cancelled_on_leaving() as cancel:
            yield await self._thread.run_if_free(rules, rank)

    async def evaluate(self, question: Question) -> ChancesJson:
        """The chances of the side about to roll."""
        position, rules, away = question
        chances = await self._thread.run_if_free(
            rules, lambda judge: judge.evaluate(position, plies=PLIES, away=away)
        )
        return chances_json(chances)

    async def roll_out(
        self, question: Question, plays: Sequence[Play]
    ) -> AsyncIterator[RolloutView]:
        """The plays' results so far, after each round of games on the same dice."""
        position, rules, away = question

        def begin(judge: "Judge") -> Iterator[RolloutView]:
            for games, ranked in judge.roll_out_in_rounds(
                position, plays, games=ROLLOUT_GAMES, away=away, cancel=cancel
            ):
                yield {"plays": list(map(ranked_view, ranked)), "games": games, "of": ROLLOUT_GAMES}

        with _cancelled_on_leaving() as cancel:
            rounds = await self._thread.run(rules, begin)
            while view := await self._thread.run(rules, lambda _: next(rounds, None)):
                yield view


@contextlib.contextmanager
def _cancelled_on_leaving() -> Iterator[threading.Event]:
    cancel = threading.Event()
    try:
        yield cancel
    finally:
        cancel.set()
