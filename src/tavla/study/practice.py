"""Chooses a deck's next puzzle, and judges an answer."""

from typing import TYPE_CHECKING

from tavla.analysis.facts import compare_plays
from tavla.analysis.review_json import reasons_json
from tavla.study.schemas import practice as schemas
from tavla.study.store.decks import Deck, Puzzle
from tavla.table.positions.views import ranked_view

if TYPE_CHECKING:
    from tavla.engine import Engine


def round_view(deck: Deck) -> schemas.RoundView:
    """How far today's round is."""
    results = [card.was_right for card in deck.round_so_far()]
    return {"results": results, "left": deck.count_upcoming(max(deck.size - len(results), 0))}


def next_puzzle(deck: Deck) -> tuple[schemas.NextView, Puzzle | None]:
    """The puzzle that is open, or else the next. Its mistake may be yet to be confirmed."""
    view, last = round_view(deck), deck.round_so_far()[-1:]
    puzzle = deck.find(last[0].decision) if last and last[0].is_open else None
    is_open = puzzle is not None
    if view["left"] and not is_open:
        puzzle = deck.first_upcoming()
    shown = _puzzle_view(puzzle, is_open) if puzzle else None
    more = (deck.repeats and bool(last)) or bool(deck.count_upcoming(1))
    return {**view, "puzzle": shown, "more": more}, puzzle


def verdict_view(engine: "Engine", puzzle: Puzzle, answer: str | None) -> schemas.VerdictView:
    """Judge a play, or without one show the solution."""
    from tavla.analysis.openings import openings
    from tavla.analysis.puzzles import judge_answer, judge_opening

    decision = puzzle.decision
    position, roll, rules = decision.position, decision.roll, decision.rules
    play = None if answer is None else position.parse_play(answer, roll, rules)
    original: schemas.OriginalView | None = None
    if puzzle.mistake:
        made = position.parse_play(puzzle.mistake.play, roll, rules)
        found = judge_answer(engine, position, roll, decision.scores, play or made)
        facts = compare_plays(position, made, found.ranked[0].play, rules)
        original = {"play": puzzle.mistake.play, "reasons": reasons_json(facts)}
    else:
        opening = openings()[position.id, roll]
        found = judge_opening(engine, opening, play or opening.plays[0].play)
    return {
        "plays": [ranked_view(entry) for entry in found.ranked],
        "played": found.played if play else None,
        "is_right": found.is_right and play is not None,
        "reasons": reasons_json(found.facts),
        "original": original,
    }


def _puzzle_view(puzzle: Puzzle, is_open: bool) -> schemas.PuzzleView:
    from tavla.analysis.openings import openings

    decision = puzzle.decision
    after = None if puzzle.mistake else openings()[decision.position.id, decision.roll].after
    return {
        "id": decision.key,
        "decision": decision.view(),
        "after": {"roll": after[0], "play": after[1]} if after else None,
        "is_open": is_open,
    }
