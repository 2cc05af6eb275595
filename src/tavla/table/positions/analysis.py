"""The engine's jobs for one position: rankings, deep looks, rollouts and chances."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tavla.analysis.facts import Fact, kind_of
from tavla.analysis.reasons import TOO_CLOSE, reasons_in
from tavla.analysis.review import CANDIDATES, mark_of
from tavla.analysis.review_json import ChancesJson, ReasonJson, chances_json, reasons_json
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.table.positions.analysis_schemas import (
    FaultView,
    JudgedTurn,
    Question,
    RankingView,
    RolloutView,
)
from tavla.table.positions.views import ranked_view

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


def reasons(turn: JudgedTurn) -> list[list[ReasonJson]]:
    """Why the first play beats each one. A kept review has that only for the play that was made."""
    from tavla.engine import Chances, RankedPlay

    (position, rules, away), roll, _ = turn.parsed()
    ranked = [
        RankedPlay(
            position.parse_play(one.play, roll, rules),
            one.equity,
            Chances(one.win, one.win_mars, one.lose_mars),
            _PLIES,
        )
        for one in turn.plays
    ]
    return [reasons_json(facts) for facts in reasons_in(position, ranked, rules, away)]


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
    position, rules, away = question
    against = reasons_in(position, ranked, rules, away)
    faults = (
        _fault_view(ranked[0].equity - entry.equity, facts)
        for entry, facts in zip(ranked, against, strict=True)
        if entry.play == made
    )
    return {"plays": list(map(ranked_view, ranked, against)), "fault": next(faults, None)}


def _fault_view(loss: float, facts: list[Fact]) -> FaultView | None:
    mark = mark_of(loss)
    if not mark or any(fact.code in TOO_CLOSE for fact in facts):
        return None
    return {"mark": mark, "kind": kind_of(facts), "reasons": reasons_json(facts)}
