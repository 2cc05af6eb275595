"""Builds the JSON of a ranking."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tavla.analysis.facts import compare_plays, kind_of
from tavla.analysis.review import mark_of
from tavla.analysis.review_json import reasons_json
from tavla.rules.play import Play
from tavla.server.analysis.schemas import FaultView, Question, RankingView
from tavla.table.positions.views import ranked_view

if TYPE_CHECKING:
    from tavla.engine import RankedPlay


def ranking_view(
    question: Question, ranked: "Sequence[RankedPlay]", made: Play | None
) -> RankingView:
    """Plays, the best first. The reasons come with them, so that they are about this best play."""
    played = next((entry for entry in ranked if entry.play == made), None)
    fault = _fault_view(question, played, ranked[0]) if played else None
    return {"plays": [ranked_view(entry) for entry in ranked], "fault": fault}


def _fault_view(question: Question, played: "RankedPlay", best: "RankedPlay") -> FaultView | None:
    if not (mark := mark_of(best.equity - played.equity)):
        return None
    facts = compare_plays(question.position, played.play, best.play, question.rules)
    return {"mark": mark, "kind": kind_of(facts), "reasons": reasons_json(facts)}
