"""Judges an answer to each sort of puzzle. Without an answer, the solution is shown."""

from typing import TYPE_CHECKING

from tavla.analysis.board_reasons import board_reasons
from tavla.analysis.course import CountExercise, PlayExercise
from tavla.analysis.reasons import reasons_for
from tavla.analysis.review_json import reasons_json
from tavla.study.course import text_view
from tavla.study.decisions import Decision
from tavla.study.practice import decision_of
from tavla.study.schemas.practice import CountVerdictView, PlayVerdictView
from tavla.study.store.rounds import DecisionPuzzle
from tavla.table.positions.views import ranked_views

if TYPE_CHECKING:
    from tavla.analysis.puzzles import Judgement
    from tavla.engine import Engine


def on_decision(engine: "Engine", puzzle: DecisionPuzzle, answer: str | None) -> PlayVerdictView:
    """A puzzle from a match is searched, and an opening goes by the book."""
    from tavla.analysis.openings import openings
    from tavla.analysis.puzzles import judge_answer, judge_opening

    decision = puzzle.decision
    position, roll, rules = decision.position, decision.roll, decision.rules
    play = None if answer is None else position.parse_play(answer, roll, rules)
    if puzzle.made is None:
        opening = openings()[position.id, roll]
        found = judge_opening(engine, opening, play or opening.plays[0].play)
        return _play_view(decision, found, is_answered=play is not None)
    made = position.parse_play(puzzle.made, roll, rules)
    found = judge_answer(engine, position, roll, decision.scores, play or made)
    view = _play_view(decision, found, is_answered=play is not None)
    if entry := next((entry for entry in found.ranked if entry.play == made), None):
        facts = reasons_for(position, entry, found.ranked[0], rules, found.away)
    else:
        facts = board_reasons(position, made, found.ranked[0].play, rules)
    if play in (None, made):
        was_right = found.is_right
    elif puzzle.mistake:
        was_right = False
    else:
        was_right = judge_answer(engine, position, roll, decision.scores, made).is_right
    view["original"] = {"play": puzzle.made, "is_right": was_right, "reasons": reasons_json(facts)}
    return view


def on_exercise(engine: "Engine", exercise: PlayExercise, answer: str | None) -> PlayVerdictView:
    """By its stored ranking."""
    from tavla.analysis.puzzles import judge_exercise

    play = exercise.plays[0].play
    if answer is not None:
        play = exercise.position.parse_play(answer, exercise.roll, engine.rules)
    found = judge_exercise(engine, exercise, play)
    comment = exercise.explanation if found.is_right else exercise.note_on(play)
    view = _play_view(decision_of(exercise), found, is_answered=answer is not None)
    view["comment"] = text_view(comment) if comment else None
    return view


def on_count(exercise: CountExercise, answer: int | None) -> CountVerdictView:
    """By its number."""
    comments = {None: exercise.explanation, exercise.answer: exercise.explanation}
    comment = (comments | exercise.notes).get(answer)
    return {
        "count": exercise.answer,
        "chosen": answer,
        "is_right": answer == exercise.answer,
        "comment": text_view(comment) if comment else None,
    }


def _play_view(decision: Decision, found: "Judgement", *, is_answered: bool) -> PlayVerdictView:
    plays = ranked_views(decision.position, found.ranked, decision.rules, found.away)
    return {
        "plays": plays,
        "played": found.played if is_answered else None,
        "is_right": found.is_right and is_answered,
        "reasons": [] if found.is_right else plays[found.played]["reasons"],
        "comment": None,
        "original": None,
    }
