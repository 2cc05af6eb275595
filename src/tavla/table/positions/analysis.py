"""The engine's jobs for one position: rankings, deep looks, rollouts and chances."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tavla.analysis.facts import compare_plays, kind_of
from tavla.analysis.review import CANDIDATES, mark_of
from tavla.analysis.review_json import ChancesJson, chances_json, reasons_json
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.table.positions.analysis_schemas import FaultView, Question, RankingView, RolloutView
from tavla.table.positions.views import ranked_views

if TYPE_CHECKING:
    from tavla.engine import Engine, RankedPlay
    from tavla.engine.search.evaluator import Cancel

_ROLLOUT_GAMES = 1296
_PLIES = 2
_SHOWN = 5


def chances(engine: "Engine", question: Question) -> ChancesJson:
    """The chances before the roll."""
    return chances_json(engine.evaluate(question.position, plies=_PLIES, away=question.away))


def ranking(
    engine: "Engine",
    question: Question,
    roll: Roll,
    play: Play | None,
    *,
    deep: bool,
    cancel: "Cancel" = None,
) -> RankingView:
    """The best few plays, and the given one wherever it stands, all judged alike."""
    position, _, away = question
    search: dict[str, Any] = {"plies": _PLIES, "deep": deep, "away": away, "cancel": cancel}
    if play is None:
        ranked = engine.rank_plays(position, roll, shown=_SHOWN, most=_SHOWN, **search)
    else:
        ranked = engine.compare(position, roll, play, shown=CANDIDATES, alike=True, **search).ranked
    return _ranking_view(question, ranked, play)


def rollout_rounds(
    engine: "Engine",
    question: Question,
    plays: Sequence[Play],
    made: Play | None,
    cancel: "Cancel" = None,
) -> Iterator[RolloutView]:
    """The plays' results so far, after each round of games on the same dice."""

    def view(results: "tuple[int, list[RankedPlay]]") -> RolloutView:
        games, ranked = results
        ranking = _ranking_view(question, sorted(ranked, key=lambda one: -one.equity), made)
        return RolloutView(**ranking, games=games, of=_ROLLOUT_GAMES)

    rounds = engine.roll_out_in_rounds(
        question.position, plays, games=_ROLLOUT_GAMES, away=question.away, cancel=cancel
    )
    return map(view, rounds)  # a generator could not go on after an interrupted round


def _ranking_view(
    question: Question, ranked: "Sequence[RankedPlay]", made: Play | None
) -> RankingView:
    """Plays, the best first. The reasons come with them, so that they are about this best play."""
    played = next((entry for entry in ranked if entry.play == made), None)
    fault = _fault_view(question, played, ranked[0]) if played else None
    position, rules, away = question
    return {"plays": ranked_views(position, ranked, rules, away), "fault": fault}


def _fault_view(question: Question, played: "RankedPlay", best: "RankedPlay") -> FaultView | None:
    if not (mark := mark_of(best.equity - played.equity)):
        return None
    facts = compare_plays(question.position, played.play, best.play, question.rules)
    return {"mark": mark, "kind": kind_of(facts), "reasons": reasons_json(facts)}
