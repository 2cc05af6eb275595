"""A pasted position: its board, and the roll and score that a GNU ID or an XGID may hold."""

import base64
import re
from typing import NamedTuple

from tavla.formats.transcript import away_at
from tavla.rules.dice import FACES, Roll, parse_roll
from tavla.rules.position import Position

_XGID = re.compile(r"(?:XGID=)[^\s]*", re.I)
_GNU_ID = re.compile(
    r"(?:^|ID\W{0,3}?)\s*([\w+/]{14})(?:(?::|\s+Match ID\s*:?\s*)([\w+/]{12}))?(?!\S)", re.I | re.A
)
_XGID_FIELDS = re.compile(r":-?\d+:-?\d:(-?1):(\w+):(\d{1,4}):(\d{1,4}):\d+:(\d{1,4})")


class Situation(NamedTuple):
    """A position, with the roll to play and the points that each side needs, if they are given."""

    position: Position
    roll: Roll | None = None
    away: tuple[int, int] | None = None


def read_situation(text: str) -> Situation:
    """Read a position from an ID, or from a text that holds one. The cube is ignored."""
    text = text.strip()
    found = _XGID.search(text)
    if gnu := not found and _GNU_ID.search(text):
        position = Position.from_id(gnu[1])
        return _with_match_id(position, gnu[2]) if gnu[2] else Situation(position)
    xgid = found[0] if found else text
    position = Position.from_id(xgid)
    if not (fields := _XGID_FIELDS.search(xgid)):
        return Situation(position)
    dice = [int(die) for die in fields[2] if die in "123456"]
    scores = [int(fields[3]), int(fields[4])][:: int(fields[1])]
    return _situation(position, dice, scores, int(fields[5]))


def _with_match_id(position: Position, match_id: str) -> Situation:
    bits = int.from_bytes(base64.b64decode(match_id.replace("_", "/")), "little")

    def number(first: int, width: int) -> int:
        return bits >> first & (1 << width) - 1

    scores = [number(36, 15), number(51, 15)][:: -1 if number(6, 1) else 1]
    return _situation(position, [number(15, 3), number(18, 3)], scores, number(21, 15))


def _situation(position: Position, dice: list[int], scores: list[int], length: int) -> Situation:
    rolled = len(dice) == 2 and all(die in FACES for die in dice)
    return Situation(position, parse_roll(dice) if rolled else None, away_at(length, *scores))
