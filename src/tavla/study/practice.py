"""Chooses a deck's next puzzle, and builds its JSON."""

from tavla.analysis.course import PlayExercise
from tavla.rules.options import Rules
from tavla.study.course import CoursePuzzle, text_view
from tavla.study.decisions import Decision
from tavla.study.schemas import practice as schemas
from tavla.study.store.rounds import DecisionPuzzle, Deck, Puzzle
from tavla.table.positions.views import sides_view


def round_view(deck: Deck) -> schemas.RoundView:
    """How far a deck's round is."""
    results = [one.was_right for one in deck.round_so_far()]
    return {"results": results, "left": deck.count_upcoming(), "more": deck.has_puzzles()}


def next_puzzle(deck: Deck) -> tuple[schemas.NextView, Puzzle | None]:
    """The puzzle that is open, or else the next. Its mistake may be yet to be confirmed."""
    view, last = round_view(deck), deck.round_so_far()[-1:]
    puzzle = deck.find(last[0].decision) if last and last[0].is_open else None
    is_open = puzzle is not None
    if view["left"] and not is_open:
        puzzle = deck.find(deck.upcoming()[0])
    shown: schemas.NextView = {
        "results": view["results"],
        "left": view["left"],
        "more": view["more"],
        "puzzle": _puzzle_view(puzzle, is_open) if puzzle else None,
    }
    if deck.title:
        shown["title"] = deck.title
    return shown, puzzle


def decision_of(exercise: PlayExercise) -> Decision:
    """The whole course is under the ban."""
    return Decision(exercise.position, exercise.roll, exercise.away, Rules())


def _puzzle_view(puzzle: Puzzle, is_open: bool) -> schemas.PuzzleView:
    if isinstance(puzzle, DecisionPuzzle):
        return _decision_view(puzzle, is_open)
    return _exercise_view(puzzle, is_open)


def _decision_view(puzzle: DecisionPuzzle, is_open: bool) -> schemas.PlayPuzzleView:
    from tavla.analysis.openings import openings

    decision, is_own = puzzle.decision, puzzle.made is not None
    after = None if is_own else openings()[decision.position.id, decision.roll].after
    return {
        "id": decision.key,
        "is_open": is_open,
        "task": None,
        "lesson": None if is_own else "openings",
        "decision": decision.view(),
        "after": {"roll": after[0], "play": after[1]} if after else None,
        "kind": puzzle.kind,
    }


def _exercise_view(puzzle: CoursePuzzle, is_open: bool) -> schemas.PuzzleView:
    exercise = puzzle.exercise
    view = schemas.AnyPuzzleView(
        id=exercise.id, is_open=is_open, task=text_view(exercise.task), lesson=puzzle.lesson
    )
    if isinstance(exercise, PlayExercise):
        return {**view, "decision": decision_of(exercise).view(), "after": None, "kind": None}
    sides, marked = sides_view(exercise.position), list(exercise.marked)
    return {**view, "sides": sides, "marked": marked, "choices": exercise.choices}
