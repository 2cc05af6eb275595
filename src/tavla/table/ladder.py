"""A player's record at each of the computer's levels, and whether she is ready for the next.

She is ready once she has won three of her last four matches at a level without taking a play back.
Matches from a set-up position or score, or with typed-in dice, are passed over. Hints and the tutor
do no harm, since a beginner has the tutor without asking for it.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple

from tavla.formats.setup import LEVELS
from tavla.table.schemas import LadderView, RungView

WINS, OUT_OF = 3, 4


class Finished(NamedTuple):
    """A finished match against the computer. A list of them has the latest first."""

    id: str
    level: int
    won: bool
    typed_dice: bool
    start: str | None
    start_score: Sequence[int] | None


def recent_wins(matches: Sequence[Finished]) -> list[str]:
    """The IDs of the few matches whose events a host must search for a take-back."""
    return [match.id for level in LEVELS for match in _recent(matches, level) if match.won]


def ladder_view(matches: Sequence[Finished], taken_back: Container[str]) -> LadderView:
    """The ladder, given those of `recent_wins` in which a play was taken back."""
    rungs = [_rung(matches, level, taken_back) for level in LEVELS]
    return {"wins": WINS, "out_of": OUT_OF, "rungs": rungs}


def _rung(matches: Sequence[Finished], level: int, taken_back: Container[str]) -> RungView:
    results = [match.won for match in matches if match.level == level]
    # Leaving such a match out would let a take-back erase a loss.
    recent = [match.won and match.id not in taken_back for match in _recent(matches, level)]
    return {
        "level": level,
        "won": results.count(True),
        "lost": results.count(False),
        "recent": recent[::-1],
        "ready": sum(recent) >= WINS and level + 1 in LEVELS,
    }


def _recent(matches: Sequence[Finished], level: int) -> list[Finished]:
    return [match for match in matches if match.level == level and _is_ordinary(match)][:OUT_OF]


def _is_ordinary(match: Finished) -> bool:
    return not (match.typed_dice or match.start or any(match.start_score or ()))
