"""The engine's jobs for one position: rankings, deep looks, rollouts and chances."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from tavla.analysis.facts import Fact, kind_of
from tavla.analysis.reasons import TOO_CLOSE, reasons_for, reasons_in
from tavla.analysis.review import CANDIDATES
from tavla.analysis.review_json import ReasonJson, chances_json, reasons_json
from tavla.analysis.verdict import mark_of
from tavla.rules.dice import Roll
from tavla.rules.play import Play
from tavla.table.positions.analysis_schemas import (
    BestPlaysView,
    EvaluationView,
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


def chances(engine: "Engine", question: Question) -> EvaluationView:
    """The chances and the equity before the roll."""
    found = engine.evaluate(question.position, plies=_PLIES, away=question.away)
    return {**chances_json(found), "equity": found.equity}


def ranking(
    engine: "Engine",
    question: Question,
    roll: Roll,
    play: Play | None,
    *,
    deep: bool,
    count: int | None = None,
    cancel: "Cancel" = None,
) -> BestPlaysView:
    """The best few plays or the best `count`, and the given one, all judged alike."""
    position, _, away = question
    search: dict[str, Any] = {"plies": _PLIES, "deep": deep, "away": away, "cancel": cancel}
    ranked: Sequence[RankedPlay]
    if play is None:
        shown = count or _SHOWN
        every = engine.rank_plays(position, roll, shown=shown, **search)
        ranked, choices = every[:shown], len(every)
    else:
        shown = count or CANDIDATES
        ranked, _, choices = engine.compare(position, roll, play, shown=shown, alike=True, **search)
    return {**_ranking_view(question, ranked, play), "choices": choices}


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
    """Plays, the best first. The reasons come with them, so that they are about this best play.

    Only the first few and the play that was made get reasons, since hundreds would take seconds.
    """
    position, rules, away = question
    against = [
        reasons_for(position, entry, ranked[0], rules, away)
        if place < _SHOWN or entry.play == made
        else []
        for place, entry in enumerate(ranked)
    ]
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
