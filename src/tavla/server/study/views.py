"""Builds a review's messages: the JSON of `tavla analyze`, with what the page needs besides."""

from tavla.analysis.review import GameReview, Verdict
from tavla.analysis.review_json import game_header_json, play_json, problem_json
from tavla.formats.transcript import WESTERN, Game, Problem, Transcript
from tavla.server.common.errors import error_body
from tavla.server.positions.views import ranked_view, sides_view
from tavla.server.study import schemas

_QUOTED_LETTERS = 80


def start_view(transcript: Transcript) -> schemas.ReviewStart:
    """What is known before any game is reviewed."""
    games, problems = transcript
    return {
        "games": len(games),
        "western": any(game.variant is WESTERN for game in games),
        "problems": [_problem_view(problem) for problem in problems],
    }


def game_view(review: GameReview, tallies: list[int]) -> schemas.ReviewedGameView:
    """A reviewed game. `tallies` has the index of each seat's player in the review's totals."""
    return {
        **game_header_json(review),
        "plays": [_turn_view(review.game, verdict) for verdict in review.verdicts],
        "tallies": tallies,
        "hit_and_run": review.game.variant.rules.hit_and_run,
    }


def _turn_view(game: Game, verdict: Verdict) -> schemas.ReviewedTurnView:
    comparison = verdict.comparison
    return {
        **play_json(game, verdict),
        "sides": sides_view(verdict.turn.position),
        "candidates": [ranked_view(entry) for entry in comparison.ranked],
        "played": comparison.ranked.index(comparison.played),
    }


def _problem_view(problem: Problem) -> schemas.ProblemView:
    text = problem.text[:_QUOTED_LETTERS]
    return {**problem_json(problem), "text": text, **error_body(problem.error)}
