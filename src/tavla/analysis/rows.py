"""Judged plays as flat dictionaries, for a data frame or a spreadsheet.

They are public: keys may be added, but none goes or changes. The keys are those of `review_json`.
"""

from tavla.analysis.facts import kind_of
from tavla.analysis.reasons import reasons_text
from tavla.analysis.verdict import Verdict
from tavla.formats.cube import Stakes
from tavla.formats.position_ids import full_xgid
from tavla.formats.position_text import Situation
from tavla.formats.transcript import Game
from tavla.text.notebook import Row

COLUMNS = (
    *("date", "game", "turn", "player", "opponent", "seat", "rules", "length"),
    *("score", "opponent_score", "position", "xgid", "roll", "away", "opponent_away"),
    *("cube_left_out", "play", "best", "loss", "mark", "forced", "helped", "luck", "equity"),
    *("win", "win_mars", "lose_mars", "phase", "kind", "reasons"),
)
"""The keys of a `turn_row`, in order."""


def turn_row(game: Game, index: int, verdict: Verdict, stakes: Stakes, language: str = "en") -> Row:
    """The turn with this index: where it was played, and then its `verdict_row`."""
    seat = verdict.turn.player
    return {
        "date": game.played_at.date().isoformat() if game.played_at else None,
        "game": game.number,
        "turn": index + 1,
        "player": game.names[seat],
        "opponent": game.names[1 - seat],
        "seat": seat,
        "rules": game.variant.name,
        "length": game.length,
        "score": game.score[seat] if game.score else None,
        "opponent_score": game.score[1 - seat] if game.score else None,
        **verdict_row(verdict, stakes, language),
    }


def verdict_row(verdict: Verdict, stakes: Stakes, language: str = "en") -> Row:
    """A play that was judged at these stakes, without its game."""
    turn, played = verdict.turn, verdict.comparison.played
    away, opponent_away = stakes.away or (None, None)
    return {
        "position": turn.position.id,
        "xgid": full_xgid(Situation(turn.position, turn.roll, *stakes)),
        "roll": "{}{}".format(*turn.roll),  # a spreadsheet would take 3-1 for a date
        "away": away,
        "opponent_away": opponent_away,
        "cube_left_out": stakes.is_live,
        "play": str(turn.play),
        "best": str(verdict.best.play),
        "loss": verdict.loss,
        "mark": verdict.mark,
        "forced": verdict.comparison.choices == 1,
        "helped": turn.helped,
        "luck": verdict.luck,
        "equity": played.equity,
        "win": played.chances.win,
        "win_mars": played.chances.win_mars,
        "lose_mars": played.chances.lose_mars,
        "phase": verdict.phase,
        "kind": kind_of(verdict.facts) if verdict.mark else None,
        "reasons": reasons_text(verdict.facts, language),
    }
