"""The book: each first roll under the ban, and each reply to its best play, from our rollouts.

`benchmarks/opening.py book` writes the file. Plays are judged by points per game.
"""

import functools
import json
from pathlib import Path
from typing import Any, NamedTuple

from tavla.analysis.play_rows import read_ranked
from tavla.engine import RankedPlay
from tavla.rules.dice import Roll, parse_roll
from tavla.rules.position import Position

BOOK = Path(__file__).with_name("openings.json")
TOLERANCE = 0.02
"""A play that loses less is as good as the book's. The limit of a mark would let most pass."""


class Opening(NamedTuple):
    """A decision and its close plays, the best first. A reply comes `after` a roll and its play."""

    position: Position
    roll: Roll
    after: tuple[Roll, str] | None
    plays: list[RankedPlay]


@functools.cache
def openings() -> dict[tuple[str, Roll], Opening]:
    """The book by Position ID and roll, with the first rolls before the replies."""
    found = map(_read_opening, json.loads(BOOK.read_bytes())["openings"])
    return {(opening.position.id, opening.roll): opening for opening in found}


def _read_opening(row: list[Any]) -> Opening:
    position, roll, after, plays = row
    ranked = [*map(read_ranked, plays)]
    first = after and (parse_roll(tuple(after[0])), after[1])
    return Opening(Position.from_id(position), parse_roll(tuple(roll)), first, ranked)
