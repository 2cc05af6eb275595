"""A review as `tavla analyze --json` prints it. Keys may be added, but none goes or changes."""

import dataclasses

from typing_extensions import TypedDict

from tavla.analysis.review import GameReview, Tally, Verdict
from tavla.formats.fields import Json
from tavla.formats.transcript import Game, Problem


class ResultJson(TypedDict):
    """The seat that won a game, and its points."""

    winner: int
    points: int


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


def result_json(game: Game) -> ResultJson | None:
    """How a game ended, if that is known."""
    return {"winner": game.result.winner, "points": game.result.points} if game.result else None


def game_json(review: GameReview) -> Json:
    """A game with its plays."""
    game = review.game
    return {
        "number": game.number,
        "players": game.names,
        "rules": game.variant.name,
        "length": game.length,
        "score": game.score,
        "result": result_json(game),
        "plays": [_play_json(game, verdict) for verdict in review.verdicts],
        "unplayed": game.unplayed and {"roll": game.unplayed, "luck": review.unplayed_luck},
    }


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


def problem_json(problem: Problem) -> Json:
    """What could not be used, and why."""
    place = {"line": problem.line, "game": problem.game}
    return place | {"code": problem.error.code, "reason": problem.reason()}


def _play_json(game: Game, verdict: Verdict) -> Json:
    turn, comparison = verdict.turn, verdict.comparison
    return {
        "player": game.names[turn.player],
        "seat": turn.player,
        "position": turn.position.id,
        "roll": turn.roll,
        "away": game.away(turn.player),
        "play": str(turn.play),
        "best": str(comparison.ranked[0].play),
        "loss": comparison.loss,
        "mark": verdict.mark,
        "forced": comparison.choices == 1,
        "luck": verdict.luck,
        "equity": comparison.played.equity,
        "chances": dataclasses.asdict(comparison.played.chances),
    }
