"""A review as JSON. `tavla analyze --json` prints this form, and the server adds fields to it.

It is public: keys may be added, but none goes or changes.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from typing_extensions import TypedDict  # pydantic needs this one on Python 3.11

from tavla.analysis.facts import Fact, Kind, kind_of
from tavla.analysis.phases import GamePhase
from tavla.analysis.review import GameReview, Review, Tally
from tavla.analysis.verdict import Mark, Verdict
from tavla.formats.cube import Stakes
from tavla.formats.transcript import Game, Problem

if TYPE_CHECKING:
    from tavla.engine import Chances


class ChancesJson(TypedDict):
    """The mover's chances in this game. `win` includes `win_mars`."""

    win: float
    win_mars: float
    lose_mars: float


class ReasonJson(TypedDict):
    """A message in the catalogue under `fact.<code>`, and the values of its placeholders."""

    code: str
    details: dict[str, int]


class PlayJson(TypedDict):
    """A reviewed turn. `player` is a name, and `loss` is the equity lost against `best`.

    `away` is the score at which it was judged, in units of the cube, or null for points per game.
    """

    player: str
    seat: int
    position: str
    roll: tuple[int, int]
    away: tuple[int, int] | None
    cube_left_out: bool
    play: str
    best: str
    loss: float
    mark: Mark | None
    forced: bool
    helped: bool
    luck: float
    equity: float
    chances: ChancesJson
    phase: GamePhase
    kind: Kind | None
    reasons: list[ReasonJson]


class ResultJson(TypedDict):
    """The seat that won a game, and its points."""

    winner: int
    points: int


class UnplayedJson(TypedDict):
    """A game's last roll, if it was not played."""

    roll: tuple[int, int]
    luck: float


class GameHeaderJson(TypedDict):
    """A reviewed game without its plays. `score` is that before the game."""

    number: int
    players: tuple[str, str]
    rules: str
    length: int
    score: tuple[int, int] | None
    result: ResultJson | None
    winner_unknown: bool
    date: str | None
    unplayed: UnplayedJson | None


class GameJson(GameHeaderJson):
    """A reviewed game."""

    plays: list[PlayJson]


class MarksJson(TypedDict):
    """How many plays got each mark."""

    doubtful: int
    bad: int
    very_bad: int


class PlayerJson(TypedDict):
    """A player's totals."""

    name: str
    decisions: int
    loss: float
    error_rate: float
    pr: float
    luck: float
    marks: MarksJson


class ProblemJson(TypedDict):
    """A part of a file that could not be used. `reason` is in English."""

    line: int
    game: int
    code: str | None
    reason: str


class FileProblemJson(ProblemJson):
    """The same, with the file's name."""

    file: str


class ReviewJson(TypedDict):
    """A reviewed file, with the effort and the network that judged it."""

    file: str
    plies: int
    network: str
    problems: list[FileProblemJson]
    players: list[PlayerJson]
    games: list[GameJson]


def review_json(file: str, review: Review) -> ReviewJson:
    """The whole review of the file with this name."""
    return {
        "file": file,
        "plies": review.plies,
        "network": review.network,
        "problems": [{"file": file, **problem_json(problem)} for problem in review.problems],
        "players": [player_json(tally) for tally in review.players],
        "games": [game_json(game) for game in review.games],
    }


def reasons_json(facts: Sequence[Fact]) -> list[ReasonJson]:
    """What the best play does better."""
    return [{"code": fact.code, "details": fact.details} for fact in facts]


def chances_json(chances: "Chances") -> ChancesJson:
    """The mover's chances."""
    return {"win": chances.win, "win_mars": chances.win_mars, "lose_mars": chances.lose_mars}


def play_json(game: Game, verdict: Verdict, stakes: Stakes) -> PlayJson:
    """One turn of a game, which was judged at these stakes."""
    turn, comparison = verdict.turn, verdict.comparison
    return {
        "player": game.names[turn.player],
        "seat": turn.player,
        "position": turn.position.id,
        "roll": turn.roll,
        "away": stakes.away,
        "cube_left_out": stakes.is_live,
        "play": str(turn.play),
        "best": str(verdict.best.play),
        "loss": comparison.loss,
        "mark": verdict.mark,
        "forced": comparison.choices == 1,
        "helped": turn.helped,
        "luck": verdict.luck,
        "equity": comparison.played.equity,
        "chances": chances_json(comparison.played.chances),
        "phase": verdict.phase,
        "kind": kind_of(verdict.facts) if verdict.mark else None,
        "reasons": reasons_json(verdict.facts),
    }


def game_header_json(review: GameReview) -> GameHeaderJson:
    """A game without its plays."""
    game, result = review.game, review.game.result
    return {
        "number": game.number,
        "players": game.names,
        "rules": game.variant.name,
        "length": game.length,
        "score": game.score,
        "result": {"winner": result.winner, "points": result.points} if result else None,
        "winner_unknown": game.winner_unknown,
        "date": game.played_at.date().isoformat() if game.played_at else None,
        "unplayed": {"roll": game.unplayed, "luck": review.unplayed_luck}
        if game.unplayed
        else None,
    }


def game_json(review: GameReview) -> GameJson:
    """A game with its plays."""
    plays = [play_json(review.game, one, review.stakes(n)) for n, one in enumerate(review.verdicts)]
    return {**game_header_json(review), "plays": plays}


def player_json(tally: Tally) -> PlayerJson:
    """A player's totals."""
    marks = tally.marks
    return {
        "name": tally.name,
        "decisions": tally.decisions,
        "loss": tally.loss,
        "error_rate": tally.error_rate,
        "pr": tally.pr,
        "luck": tally.luck,
        "marks": {
            "doubtful": marks["doubtful"],
            "bad": marks["bad"],
            "very_bad": marks["very_bad"],
        },
    }


def problem_json(problem: Problem) -> ProblemJson:
    """What could not be used, and why."""
    return {
        "line": problem.line,
        "game": problem.game,
        "code": problem.error.code,
        "reason": problem.reason(),
    }
