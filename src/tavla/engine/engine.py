"""All that the engine can be asked, in positions and plays."""

import collections
import functools
import os
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tavla.engine.arguments import Away, checked_depth, checked_goal, checked_threads, whole_number
from tavla.engine.boards import (
    BoardArray,
    alike_together,
    board_of,
    boards_of,
    play_of,
    roll_number,
)
from tavla.engine.chances import equities, within_bounds
from tavla.engine.kernels.dice import DICE, ROLL_CHANCES, ROLLS
from tavla.engine.kernels.layout import OUTPUTS, Goal
from tavla.engine.levels import Level, checked_level, misjudged_play
from tavla.engine.race import effective_pips
from tavla.engine.ranked_plays import RankedPlays
from tavla.engine.search.comparison import Comparison, confirmed
from tavla.engine.search.contest import DEEP_ROLLOUT
from tavla.engine.search.effort import Rollout, Search
from tavla.engine.search.evaluator import Cancel, Evaluator
from tavla.engine.search.ranking import MAX_PLIES, ranked
from tavla.engine.search.roll_map import RollMap, map_rolls
from tavla.engine.search.rollout import roll_out
from tavla.engine.values import Chances, RankedPlay
from tavla.engine.weights import Weights, shipped_weights
from tavla.engine.workers import InTurn, Workers
from tavla.rules.dice import RollLike
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.play import Play
from tavla.rules.position import Position, has_contact, require_unfinished
from tavla.rules.side import BAR, Side
from tavla.rules.state import MatchState

_MAX_GAMES = 10_000_000
_NEGLIGIBLE_EQUITY = 1e-3
_WITHOUT_DOUBLES = np.where(DICE[:, 0] == DICE[:, 1], 0, 1 / 15)


class Engine:
    """Plays one rule set. It is deterministic, and safe to share between threads.

    `away` is the points that the mover and the opponent still need; without it the engine
    plays for points per game. `deep` takes the place of `plies`: it plays the close plays on for
    some turns, hundreds of times. Setting a `cancel` event ends a search with SearchCancelledError.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        weights: str | os.PathLike[str] | None = None,
        threads: int | None = None,
    ) -> None:
        self.rules, threads = rules_or_default(rules), checked_threads(threads)
        network = shipped_weights() if weights is None else Weights.load(Path(weights))
        self._evaluator = Evaluator(network, threads)

    @property
    def network(self) -> str:
        """The name of its network."""
        return self._evaluator.weights.name

    def evaluate(
        self,
        position: Position,
        *,
        plies: int = 0,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Chances:
        """The chances of the side about to roll, and their `equity`."""
        (row,) = self.evaluate_many([position], plies, deep=deep, away=away, cancel=cancel)
        return Chances.of(row.tolist(), checked_goal(away, self.rules))

    def evaluate_many(
        self,
        positions: Iterable[Position],
        plies: int = 0,
        *,
        deep: bool = False,
        away: Away = None,
        cancel: Cancel = None,
    ) -> NDArray[np.float64]:
        """A row of `win`, `win_mars` and `lose_mars` for each position, as from `evaluate`."""
        boards, depth = boards_of(positions), checked_depth(plies, deep)
        effort = DEEP_ROLLOUT if depth == "deep" else Search(depth)
        goal, order = checked_goal(away, self.rules), alike_together(boards)
        chances = np.empty((len(boards), OUTPUTS))
        work = self._evaluator.chances(boards[order], goal, effort)
        chances[order] = within_bounds(self._evaluator.finish(work, cancel))
        return chances

    def furthest_hits(self, position: Position) -> list[int]:
        """For each of the 21 rolls, the highest point on which a legal play hits, or 0."""
        board, ban = board_of(position), not self.rules.hit_and_run
        blots = np.flatnonzero(np.array(position.opponent.counts[1:BAR]) == 1) + 1
        if not blots.size:
            return [0] * ROLLS
        results = [self._evaluator.results(board, roll, ban)[1] for roll in range(ROLLS)]
        # After a play the opponent is on roll, so her points come first.
        hits = ((np.concatenate(results)[:, blots] == 0) * (BAR - blots)).max(axis=1)
        firsts = np.cumsum([0, *map(len, results[:-1])])
        furthest: list[int] = np.maximum.reduceat(hits, firsts).tolist()
        return furthest

    def roll_map(
        self, position: Position, *, plies: int = 2, away: Away = None, cancel: Cancel = None
    ) -> RollMap:
        """Each roll's play and its equity at `plies`. Their mean is `evaluate` one ply deeper."""
        require_unfinished(position)
        plies, goal = whole_number("plies", plies, 0, MAX_PLIES), checked_goal(away, self.rules)
        return self._evaluator.finish(map_rolls(self._evaluator, position, goal, plies), cancel)

    def effective_pips(self, side: Side, *, cancel: Cancel = None) -> tuple[float, bool]:
        """A side's effective pip count in a race, and whether it is exact."""
        return self._evaluator.finish(effective_pips(self._evaluator, side), cancel)

    def best_play(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        deep: bool = False,
        level: int | None = None,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Play:
        """The first of `rank_plays`, found faster; or the play of a `level` from 1 to 5."""
        if level is not None:
            return self.play_at(checked_level(level), position, roll, away=away, cancel=cancel)
        plays, results, goal = self._options(position, roll, away)
        work = ranked(self._evaluator, results, goal, checked_depth(plies, deep), choice_only=True)
        return play_of(plays[self._evaluator.finish(work, cancel).order[0]], position)

    def play_at(
        self,
        level: Level,
        position: Position,
        roll: RollLike,
        *,
        away: Away = None,
        cancel: Cancel = None,
    ) -> Play:
        """The play of a level, which need not be one of the five."""
        plies, considered, blur = level
        require_unfinished(position)
        if blur and has_contact(position):  # in a race, a slip looks like a fault
            best = self.rank_plays(position, roll, plies=plies, away=away, most=considered)
            return misjudged_play(position, roll, best, blur)
        return self.best_play(position, roll, plies=plies, away=away, cancel=cancel)

    def rank_plays(
        self,
        position: Position,
        roll: RollLike,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away = None,
        shown: int = 1,
        most: int | None = None,
        cancel: Cancel = None,
    ) -> RankedPlays:
        """Every legal play, or the `most` best, best first.

        The first `shown` are searched as deeply as the best, and those clearly behind less deeply.
        """
        plays, results, goal = self._options(position, roll, away)
        work = ranked(self._evaluator, results, goal, checked_depth(plies, deep), alike=shown)
        ranking = self._evaluator.finish(work, cancel)
        rows = ranking.order[:most]
        return RankedPlays(ranking.entry(row, play_of(plays[row], position)) for row in rows)

    def compare(
        self,
        position: Position,
        roll: RollLike,
        play: Play,
        *,
        plies: int = 2,
        deep: bool = False,
        away: Away,
        shown: int,
        alike: bool = False,
        cancel: Cancel = None,
    ) -> Comparison:
        """The first `shown` plays, and this legal one searched as deeply as the best.

        With `alike` they all are. Without it, the play that `best_play` gives loses nothing.
        """
        plays, results, goal = self._options(position, roll, away)
        played = int(np.flatnonzero((results == board_of(position.after(play))).all(axis=1))[0])
        depth, first = checked_depth(plies, deep), shown if alike else 1
        work = ranked(self._evaluator, results, goal, depth, alike=first, also=[played])
        ranking = self._evaluator.finish(work, cancel)
        rows = dict.fromkeys([*ranking.order[:shown].tolist(), played])
        entries = {
            row: ranking.entry(row, play if row == played else play_of(plays[row], position))
            for row in rows
        }
        return Comparison(RankedPlays(entries.values()), entries[played], len(plays))

    def confirm(
        self,
        position: Position,
        found: Comparison,
        limits: Collection[float],
        *,
        away: Away,
        cancel: Cancel = None,
    ) -> Comparison:
        """Look further ahead than `compare` did, and the longer if the loss is near a limit."""
        work = confirmed(self._evaluator, position, found, checked_goal(away, self.rules), limits)
        return self._evaluator.finish(work, cancel)

    def roll_out(
        self,
        position: Position,
        play: Play,
        *,
        games: int,
        seed: int = 0,
        away: Away = None,
        cancel: Cancel = None,
    ) -> RankedPlay:
        """What a play is worth when the game is played out from it many times."""
        games = whole_number("games", games, 2, _MAX_GAMES)
        seed = whole_number("seed", seed, 0, 2**64 - 1)
        rounds = self.roll_out_in_rounds(
            position, [play], games=games, seed=seed, away=away, cancel=cancel
        )
        _, (result,) = collections.deque(rounds, maxlen=1).pop()
        return result

    def roll_out_in_rounds(
        self,
        position: Position,
        plays: Sequence[Play],
        *,
        games: int,
        seed: int = 0,
        away: Away,
        cancel: Cancel = None,
        workers: Workers = InTurn,
    ) -> Iterator[tuple[int, list[RankedPlay]]]:
        """The games so far and each play's worth, until they are what `roll_out` gives."""
        require_unfinished(position)
        rollout, goal = Rollout(range(games), seed), checked_goal(away, self.rules)
        return roll_out(self._evaluator, position, plays, goal, rollout, cancel, workers)

    def luck(
        self, position: Position, roll: RollLike, *, away: Away = None, doubles: bool = True
    ) -> float:
        """The equity after a roll's best play at 0 plies, less the mean over all rolls.

        Without `doubles` the mean leaves them out, as for an opening throw that is played.
        """
        require_unfinished(position)
        goal = checked_goal(away, self.rules)
        replies = self._evaluator.finish(self._evaluator.replies(board_of(position), goal))
        by_roll = equities(replies.chances, goal)
        mean = (ROLL_CHANCES if doubles else _WITHOUT_DOUBLES) @ by_roll
        return float(by_roll[roll_number(roll)] - mean)

    def accepts_resignation(self, state: MatchState) -> bool:
        """Whether to take the one point on offer, rather than play on for the mars."""
        assert state.offer is not None
        away = state.away(state.mover)
        if state.roll:
            worth = self.rank_plays(state.position, state.roll, away=away)[0].equity
        else:
            worth = self.evaluate(state.position, plies=2, away=away).equity
        return (-worth if state.offer.player == state.mover else worth) <= 1 + _NEGLIGIBLE_EQUITY

    def _options(
        self, position: Position, roll: RollLike, away: Away
    ) -> tuple[list[int], BoardArray, Goal]:
        require_unfinished(position)
        goal = checked_goal(away, self.rules)
        plays, results = self._evaluator.results(board_of(position), roll_number(roll), goal.ban)
        return plays, results, goal


@functools.cache
def shared_engine(rules: Rules) -> Engine:
    """An engine that works on its caller's thread, for callers that share work out themselves."""
    return Engine(rules, threads=1)
