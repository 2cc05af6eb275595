"""The exercises in which a play is asked for, and the examples of the rules of thumb."""

from collections.abc import Callable, Iterable, Iterator

from tavla import Position, Rules
from tavla.analysis.course import LEAD, Away, PlayExercise, Slide
from tavla.engine import RankedPlay
from tavla.engine.engine import shared_engine
from tavla.rules.dice import Roll
from tavla.text import catalogue
from tools.course.features import Outcome
from tools.course.games import Turn
from tools.course.texts import Value, text
from tools.course.thumbs import Case, Thumb, no_loose_hit

Suits = Callable[[Case, Outcome], bool]
"""Whether a turn, with a play, shows what a lesson is about."""
Marks = Callable[[Outcome], Iterable[int]]
"""The points that a play keeps, or keeps away from."""

_LEAD = LEAD + 0.01  # so that another network will mostly agree
_TEMPTING = 0.3  # a play that loses more is seldom made
_RIVAL_LEAD = 0.02
_STORED, _ANSWERED = 4, 12
_MOST_FITTING = 2  # among more, the lesson would not lead her to the answer


def clear_ranking(position: Position, roll: Roll, away: Away) -> list[RankedPlay] | None:
    """All plays at the deep level, if the best is clearly the best and the next one tempting."""
    engine = shared_engine(Rules())
    ranked: list[RankedPlay] = []
    for plies, deep, shown in ((0, False, 1), (2, False, 2), (2, True, 2), (2, True, _STORED)):
        before = ranked
        ranked = engine.rank_plays(position, roll, plies=plies, deep=deep, away=away, shown=shown)
        if len(ranked) < 2 or not _LEAD <= ranked[0].equity - ranked[1].equity <= _TEMPTING:
            return None
        if before and before[0].play != ranked[0].play:
            return None
    return ranked


def thumb_exercises(
    turns: Iterable[Turn], thumb: Thumb, task: str, suits: Suits
) -> Iterator[PlayExercise]:
    """Turns whose answer follows a rule of thumb, while a play that breaks it is tempting."""
    for case in thumb.cases(turns):
        position, roll, *_ = case.turn
        following = {one.play: one for one in case.following}
        fitting = {play: one for play, one in following.items() if suits(case, one)}
        if not 0 < len(fitting) <= _MOST_FITTING:
            continue
        ranked = clear_ranking(position, roll, thumb.away)
        if not ranked or ranked[0].play not in fitting:
            continue
        is_tempted = any(entry.play not in following for entry in ranked[:_STORED])
        if not is_tempted and case.turn.number:  # a first roll is worth learning anyway
            continue
        if (given := _contrast(thumb, case)) is None:
            continue
        best, key = following[ranked[0].play], f"thumb.{thumb.name}"
        notes = {
            play: text(note, Outcome(position, play))
            for play in (entry.play for entry in ranked[1:_ANSWERED])
            # A play that has the lesson's idea is answered by the reasons alone.
            if (note := f"{key}.{'near' if play in following else 'wrong'}") in catalogue("en")
            and play not in fitting
        }
        texts = text(task, best), text(f"{key}.right", best, **given)
        yield PlayExercise(position, roll, thumb.away, *texts, ranked[:_STORED], notes)


def reading_exercises(
    turns: Iterable[Turn], name: str, is_like: Callable[[str], object]
) -> Iterator[PlayExercise]:
    """Turns whose best play is given, in a notation of some kind."""
    for position, roll, *_ in turns:
        if not is_like(str(shared_engine(Rules()).best_play(position, roll, plies=0))):
            continue
        if (ranked := clear_ranking(position, roll, None)) and len(ranked) > 2:
            best, rival = Outcome(position, ranked[0].play), ranked[1]
            given: dict[str, Value] = {"rival": rival.play, "loss": thousandths(ranked)}
            task = text(f"reading.{'choose' if name == 'loss' else 'make'}", best, **given)
            notes = {
                entry.play: text("reading.wrong", Outcome(position, entry.play))
                for entry in ranked[1:_ANSWERED]
            }
            right = text(f"reading.{name}", best, **given)
            yield PlayExercise(position, roll, None, task, right, ranked[:_STORED], notes)


def thousandths(ranked: list[RankedPlay]) -> str:
    """The digits of what the second play loses. Each language has its own decimal sign."""
    return f"{ranked[0].equity - ranked[1].equity:.3f}"[2:]


def example_of(thumb: Thumb, exercise: PlayExercise, marks: Marks | None) -> Slide:
    """A rule of thumb, over a play that follows it. With `marks`, also the best that does not."""
    position, roll, play = exercise.position, exercise.roll, exercise.plays[0].play
    outcome, key = Outcome(position, play), f"thumb.{thumb.name}"
    slide = Slide(position, text(key, outcome), roll, play, away=exercise.away)
    if marks is None:
        return slide
    avoided = next(play for play, note in exercise.notes.items() if note.key == f"{key}.wrong")
    return slide._replace(marked=tuple(marks(outcome)), avoided=avoided)


def _contrast(thumb: Thumb, case: Case) -> dict[str, Value] | None:
    """For a rule about the score or the ban, the best play without that. None if it is no other."""
    if thumb.away:
        name, rules, usual = "reversed_play", Rules(), case.following
    elif thumb is no_loose_hit:
        name, rules, usual = "free_play", Rules(hit_and_run=True), case.plays
    else:
        return {}
    position, roll, *_ = case.turn
    away = thumb.away and (thumb.away[1], thumb.away[0])
    ranked = shared_engine(rules).rank_plays(position, roll, deep=True, away=away, shown=_STORED)
    plays = {one.play for one in usual}
    rival = max(entry.equity for entry in ranked if entry.play in plays)
    return {name: ranked[0].play} if ranked[0].equity - rival >= _RIVAL_LEAD else None
