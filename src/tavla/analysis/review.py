"""Reviews a match: the equity that each play lost, and the luck of each roll."""

import functools
import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from tavla.analysis.phases import phase_of
from tavla.analysis.progress import pr_of
from tavla.analysis.reasons import reasons_for
from tavla.analysis.rows import turn_row
from tavla.analysis.verdict import MARKS, Mark, Verdict, confirmed, mark_of
from tavla.formats.cube import Stakes
from tavla.formats.record_games import games_of
from tavla.formats.saving import record_of
from tavla.formats.transcript import (
    WESTERN,
    Game,
    Problem,
    Transcript,
    extent_of,
    problems_html,
    title_of,
)
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.match import Match
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import PLAYERS, PlayedTurn
from tavla.text.notebook import MOST_ROWS, Row, html_table, shortened

if TYPE_CHECKING:
    from tavla.engine import Comparison, Engine
    from tavla.engine.search.evaluator import Cancel

SIGNS = {None: "", "doubtful": "?!", "bad": "?", "very_bad": "??"}
CANDIDATES = 3

# Smaller differences between two players are called even.
_EVEN_PR = 0.5
_EVEN_LUCK = 0.2

_COLUMNS_SHOWN = ("game", "turn", "player", "roll", "play", "best", "loss", "mark", "reasons")


JudgedTurn = tuple[Verdict, Stakes]
"""A verdict, and the score at which it was reached."""


class GameReview(NamedTuple):
    """A game with a verdict for each turn, and the luck of its unplayed last roll.

    `judged_at` has what `stakes` gives for each turn of a western game.
    """

    game: Game
    verdicts: list[Verdict]
    unplayed_luck: float = 0.0
    judged_at: Sequence[Stakes] = ()

    def stakes(self, turn: int) -> Stakes:
        """The score of a verdict's figures, and whether they leave a live cube out."""
        if self.judged_at:
            return self.judged_at[turn]
        player = self.game.turns[turn].player
        return self.game.stakes(player, turn)._replace(away=self.game.away(player, turn))

    def rows(self) -> list[Row]:
        """A flat dictionary for each play, as `pandas.DataFrame` takes them."""
        return [
            turn_row(self.game, index, verdict, self.stakes(index))
            for index, verdict in enumerate(self.verdicts)
        ]

    def __repr__(self) -> str:
        return f"<Review of {title_of(self.game)}>"

    def _repr_html_(self) -> str:
        return _tables(title_of(self.game), [self])


class Review(NamedTuple):
    """The reviewed games and the problems of a match, and what judged them."""

    games: list[GameReview]
    problems: list[Problem]
    plies: int
    network: str

    @property
    def players(self) -> list["Tally"]:
        """Each player's totals, in the order of their first games."""
        return Tallies(self.games).players

    def rows(self) -> list[Row]:
        """A flat dictionary for each play, as `pandas.DataFrame` takes them."""
        return [row for game in self.games for row in game.rows()]

    def __repr__(self) -> str:
        players = self.players
        ratings = [f"{shortened(one.name)} PR {one.pr:.1f}" for one in players[: len(PLAYERS)]]
        others = ["..."] * (len(players) > len(PLAYERS))
        return f"<{', '.join([self._title(), *ratings, *others])}>"

    def _repr_html_(self) -> str:
        return _tables(self._title(), self.games) + problems_html(self.problems)

    def _title(self) -> str:
        extent = extent_of([review.game for review in self.games], self.problems)
        return f"Review at {self.plies} {'ply' if self.plies == 1 else 'plies'} of {extent}"


def _tables(title: str, reviews: Sequence[GameReview]) -> str:
    """For a notebook: the players' totals, and the costliest of the marked plays."""
    players = Tallies(reviews).players
    totals: Iterable[Row] = (
        {
            "player": shortened(one.name),
            "pr": one.pr,
            "luck": one.luck,
            "decisions": one.decisions,
            **{str(mark): one.marks[mark] for mark in MARKS},
        }
        for one in players
    )
    marked = [(one, n) for one in reviews for n, verdict in enumerate(one.verdicts) if verdict.mark]
    worst = heapq.nlargest(MOST_ROWS, marked, key=lambda at: at[0].verdicts[at[1]].loss)
    rows = (turn_row(one.game, n, one.verdicts[n], one.stakes(n)) for one, n in worst)
    plays = (
        {key: row[key] for key in _COLUMNS_SHOWN} | {"player": shortened(str(row["player"]))}
        for row in rows
    )
    caption = "Marked plays, the costliest first" if marked else "No play is marked."
    return html_table(title, totals, len(players)) + html_table(caption, plays, len(marked))


@dataclass
class Tally:
    """A player's totals. A decision is a turn with more than one legal play, and without help."""

    name: str
    decisions: int = 0
    loss: float = 0.0
    luck: float = 0.0
    marks: Counter[Mark | None] = field(default_factory=Counter)

    def add(self, verdict: Verdict) -> None:
        """Count one of the player's turns."""
        if not verdict.turn.helped:
            self.decisions += verdict.comparison.choices > 1
            self.loss += verdict.comparison.loss
        self.luck += verdict.luck
        self.marks[verdict.mark] += 1

    @property
    def error_rate(self) -> float:
        """The mean loss, in thousandths of a point."""
        return 1000 * self.loss / max(self.decisions, 1)

    @property
    def pr(self) -> float:
        """The performance rating."""
        return pr_of(self.loss, self.decisions)


def review_match(
    match: Transcript | Match,
    plies: int = 2,
    *,
    threads: int | None = None,
    on_turn: Callable[[], None] = lambda: None,
) -> Review:
    """Judge every play and roll of a match, on all cores. `on_turn` is called after each turn."""
    from tavla.engine.arguments import checked_depth, checked_threads
    from tavla.engine.engine import shared_engine

    checked_depth(plies, deep=False)
    if not isinstance(match, Transcript | Match):
        raise TavlaError(f"expected a Match, or what read_match returns, not {quoted(match)}")
    games, problems = match if isinstance(match, Transcript) else games_of(record_of(match))
    with ThreadPoolExecutor(checked_threads(threads)) as pool:
        reviews = [
            review_game(shared_engine(game.variant.rules), game, plies, pool=pool, on_turn=on_turn)
            for game in games
        ]
    return Review(reviews, problems, plies, shared_engine(Rules()).network)


def review_game(
    engine: "Engine",
    game: Game,
    plies: int,
    *,
    pool: Executor | None = None,
    cancel: "Cancel" = None,
    on_turn: Callable[[], None] = lambda: None,
) -> GameReview:
    """Judge each turn, on the pool's threads if there is one."""

    def judge(number: int) -> JudgedTurn:
        judged = judge_turn(engine, game, number, plies, cancel)
        on_turn()
        return judged

    return review_of(engine, game, list((pool.map if pool else map)(judge, range(len(game.turns)))))


def judge_turn(
    engine: "Engine", game: Game, number: int, plies: int, cancel: "Cancel" = None
) -> JudgedTurn:
    """The verdict on one of a game's turns."""
    turn = game.turns[number]
    position, roll, away = turn.position, turn.roll, game.away(turn.player, number)
    # A western game opens with two different dice, so doubles could not have come.
    opening = game.variant is WESTERN and not number and position == Position.start()
    luck = engine.luck(position, roll, away=away, doubles=not opening or roll[0] == roll[1])
    comparison, stakes = compare_at(engine, turn, game.stakes(turn.player, number), plies, cancel)
    facts = []
    if mark_of(comparison.loss):
        played, best = comparison.played, comparison.ranked[0]
        facts = reasons_for(position, played, best, engine.rules, stakes.away)
    return Verdict(turn, comparison, luck, phase_of(position, number), facts), stakes


def review_of(engine: "Engine", game: Game, judged: Sequence[JudgedTurn]) -> GameReview:
    """A game's review, from what `judge_turn` gave for each of its turns."""
    luck = 0.0
    if game.unplayed:
        last = game.turns[-1]
        away = game.away(1 - last.player, len(game.turns))
        luck = engine.luck(last.position.after(last.play), game.unplayed, away=away)
    judged_at = [stakes for _, stakes in judged] if game.variant is WESTERN else ()
    return GameReview(game, [found for found, _ in judged], luck, judged_at)


def compare_at(
    engine: "Engine", turn: PlayedTurn, stakes: Stakes, plies: int, cancel: "Cancel" = None
) -> tuple["Comparison", Stakes]:
    """A play compared with the best, a mark confirmed, and the score at which that was done.

    With a live cube neither points per game nor the match's score is the truth. The first is used,
    unless the second gives the play a milder mark.
    """
    compare = functools.partial(
        engine.compare, turn.position, turn.roll, turn.play, plies=plies, shown=CANDIDATES
    )
    confirm = functools.partial(confirmed, engine, turn.position, cancel=cancel)
    away = None if stakes.is_live else stakes.away
    found = confirm(compare(away=away, cancel=cancel), away)
    if away != stakes.away and (mark := mark_of(found.loss)):
        at_score = compare(away=stakes.away, cancel=cancel)
        if at_score.loss < MARKS[mark]:  # only then is it worth a deeper look, which can undo that
            at_score = confirm(at_score, stakes.away)
        if at_score.loss < MARKS[mark]:
            return at_score, stakes
    return found, stakes._replace(away=away)


class Tallies:
    """The totals of every player in some games, in the order of their first games."""

    def __init__(self, reviews: Iterable[GameReview] = ()) -> None:
        self.players: list[Tally] = []
        self._numbers: dict[tuple[str, bool], int] = {}
        for review in reviews:
            self.add(review)

    def seat(self, game: Game) -> list[int]:
        """The index in `players` of each seat's player, who is added if she is new."""
        first, second = game.names
        keys = (first, False), (second, second == first)  # namesakes in one game are two players
        for key in keys:
            if key not in self._numbers:
                self._numbers[key] = len(self.players)
                self.players.append(Tally(key[0]))
        return [self._numbers[key] for key in keys]

    def add(self, review: GameReview) -> None:
        """Add a game to the totals."""
        seated = [self.players[number] for number in self.seat(review.game)]
        for verdict in review.verdicts:
            seated[verdict.turn.player].add(verdict)
        if review.game.unplayed:
            seated[1 - review.game.turns[-1].player].luck += review.unplayed_luck


class Leaders(NamedTuple):
    """Which of two players played better, and which was luckier. None is for neither."""

    better: int | None
    luckier: int | None


def leaders(players: Sequence[Tally]) -> Leaders | None:
    """The comparison of two players, if there are just two and both had decisions."""
    if len(players) != len(PLAYERS) or not all(tally.decisions for tally in players):
        return None
    skill, luck = players[0].pr - players[1].pr, players[1].luck - players[0].luck
    return Leaders(
        int(skill > 0) if abs(skill) >= _EVEN_PR else None,
        int(luck > 0) if abs(luck) >= _EVEN_LUCK else None,
    )
