"""The exercises in counting pips and shots, with the numbers that a slip would give."""

from collections.abc import Iterable, Iterator

from tavla import Play, Position, Rules
from tavla.analysis.course import CountExercise, Text
from tavla.engine.engine import shared_engine
from tavla.rules.dice import ALL_ROLLS, FACES, Roll
from tavla.rules.position import has_contact
from tavla.rules.side import BAR, CHECKERS, facing, rearmost
from tools.course.features import Outcome
from tools.course.games import Turn
from tools.course.texts import Value, text

_WRONG_CHOICES = 3


def pip_counts(turns: Iterable[Turn], checkers: int, stacks: int) -> Iterator[CountExercise]:
    """Races in which the mover has so many checkers on so many points."""
    for position, *_ in turns:
        own, about = position.mover, Outcome(position, Play())
        points = [point for point in range(1, BAR) if own[point]]
        if (CHECKERS - own.off, len(points)) != (checkers, stacks) or has_contact(position):
            continue
        slips = {
            "count.pips.other": position.opponent.pips,
            "count.pips.points": sum(points),
            "count.pips.left_out": own.pips - points[0] * own[points[0]],
        }
        if notes := _notes(own.pips, slips, about):
            texts = text("count.pips", about), text("count.pips.right", about)
            yield CountExercise(position, "pips", (), *texts, own.pips, notes)


def shot_counts(
    turns: Iterable[Turn], distances: range, *, blocked: bool
) -> Iterator[CountExercise]:
    """One blot in front of one enemy stack. With `blocked`, the mover's points stop some rolls."""
    for turn in turns:
        shooter, target = turn.position.mover, turn.position.opponent
        sources = [p for p in range(1, BAR + 1) if shooter[p] and p > facing(rearmost(target))]
        blots = [p for p in range(1, BAR) if target[p] == 1 and p > facing(rearmost(shooter))]
        if len(sources) != 1 or len(blots) != 1 or shooter.bar or target.bar or target.off:
            continue
        if (distance := blots[0] - facing(sources[0])) not in distances:
            continue
        position = Position(target, shooter)
        hitting, reaching = hitting_rolls(position), reaching_rolls(distance)
        direct = [roll for roll in ALL_ROLLS if distance in roll]
        combined = [roll for roll in hitting if roll not in direct]
        if blocked != (hitting != reaching) or not combined or not set(direct) <= set(hitting):
            continue
        slips = {
            "count.shots.blocked": ways(reaching),
            "count.shots.direct": ways(direct),
            "count.shots.once": len(hitting),
            "count.shots.doubles": ways([roll for roll in hitting if roll[0] != roll[1]]),
            "count.shots.twice": 2 * len(hitting),
        }
        about, answer = Outcome(position, Play()), ways(hitting)
        if notes := _notes(answer, slips, about, distance=distance):
            kind = "right_blocked" if blocked else "right" if direct else "right_far"
            stopped = listed([roll for roll in reaching if roll not in hitting])
            given: dict[str, Value] = {
                "rolls": listed(combined),
                "stopped": stopped,
                "direct": ways(direct),
            }
            right = text(f"count.shots.{kind}", about, distance=distance, **given)
            task = text("count.shots", about, blot=blots[0])
            yield CountExercise(position, "shots", (blots[0],), task, right, answer, notes)


def hitting_rolls(position: Position) -> list[Roll]:
    """The opponent's rolls that hit one of the mover's checkers."""
    hits = shared_engine(Rules()).furthest_hits(Position(position.opponent, position.mover))
    return [roll for roll, point in zip(ALL_ROLLS, hits, strict=True) if point]


def reaching_rolls(distance: int) -> list[Roll]:
    """The rolls that go so far on an empty board."""
    doubles = {(die, die) for die in FACES if distance in range(die, 4 * die + 1, die)}
    return [roll for roll in ALL_ROLLS if distance in (*roll, sum(roll)) or roll in doubles]


def ways(rolls: list[Roll]) -> int:
    """How many of the 36 throws give these rolls."""
    return sum(len(set(roll)) for roll in rolls)


def listed(rolls: list[Roll]) -> str:
    """Such as `3-3, 5-1`."""
    return ", ".join(f"{high}-{low}" for high, low in rolls)


def _notes(answer: int, slips: dict[str, int], about: Outcome, **given: int) -> dict[int, Text]:
    """The first slips that give different numbers, or nothing if there are too few."""
    notes: dict[int, Text] = {}
    for key, number in slips.items():
        if number not in (0, answer, *notes) and len(notes) < _WRONG_CHOICES:
            notes[number] = text(key, about, **given)
    return notes if len(notes) == _WRONG_CHOICES else {}
