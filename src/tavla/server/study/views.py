"""Builds the JSON of a review."""

from tavla.analysis.review import GameReview, Verdict
from tavla.analysis.review_json import result_json
from tavla.formats.transcript import WESTERN, Game, Transcript
from tavla.server.common.errors import error_body
from tavla.server.positions.views import ranked_view, sides_view
from tavla.server.study import schemas

_QUOTED_LETTERS = 80


def start_view(transcript: Transcript) -> schemas.ReviewStart:
    """What is known before any game is judged."""
    games, problems = transcript
    return {
        "games": len(games),
        "western": any(game.variant is WESTERN for game in games),
        "problems": [
            {"line": line, "game": game, "text": text[:_QUOTED_LETTERS], **error_body(error)}
            for line, game, text, error in problems
        ],
    }


def game_view(review: GameReview, players: list[int]) -> schemas.ReviewedGameView:
    """A judged game. `players` has the number of each seat's player in the review."""
    game = review.game
    return {
        "number": game.number,
        "players": players,
        "hit_and_run": game.variant.rules.hit_and_run,
        "score": game.score,
        "result": result_json(game),
        "turns": [_turn_view(game, verdict) for verdict in review.verdicts],
    }


def _turn_view(game: Game, verdict: Verdict) -> schemas.ReviewedTurnView:
    turn, comparison = verdict.turn, verdict.comparison
    return {
        "player": turn.player,
        "sides": sides_view(turn.position),
        "roll": turn.roll,
        "away": game.away(turn.player),
        "plays": [ranked_view(entry) for entry in comparison.ranked],
        "played": comparison.ranked.index(comparison.played),
        "forced": comparison.choices == 1,
        "mark": verdict.mark,
        "luck": verdict.luck,
    }
