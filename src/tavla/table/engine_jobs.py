"""What a table asks of the engine. It is given the match alone, and never the dice's source."""

from typing import TYPE_CHECKING

from tavla.rules.events import Event, Played, ResignationAnswered
from tavla.rules.play import Play
from tavla.rules.state import MatchState
from tavla.table.positions.schemas import RankedPlayView
from tavla.table.positions.views import ranked_view, ranked_views
from tavla.table.schemas import ObjectionView

if TYPE_CHECKING:
    from tavla.engine import Engine

_HINTS = 4


def computer_event(engine: "Engine", match: MatchState, level: int) -> Event:
    """The computer's play, or its answer to a resignation."""
    if match.offer:
        return ResignationAnswered(engine.accepts_resignation(match))
    roll, away = match.current_roll(), match.away(match.mover)
    return Played(str(engine.best_play(match.position, roll, level=level, away=away)))


def hinted_plays(engine: "Engine", match: MatchState) -> list[RankedPlayView]:
    """The best few plays of the roll."""
    from tavla.analysis.tutor import best_plays

    ranked = best_plays(engine, match, _HINTS)
    return ranked_views(match.position, ranked, match.rules, match.away(match.mover))


def objection_to(engine: "Engine", match: MatchState, play: Play) -> ObjectionView | None:
    """The tutor's objection to a play, if it has one."""
    from tavla.analysis.tutor import object_to

    if (found := object_to(engine, match, play)) is None:
        return None
    return {"played": ranked_view(found.played, found.facts), "best": ranked_view(found.best)}
