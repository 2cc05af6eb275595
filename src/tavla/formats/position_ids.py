"""A position with its roll and score, as an XGID and as a GNU ID. Neither can hold the ban.

The side on roll is the lower player. The match is the shortest in which each side needs what it
does, and the cube is in the middle on 1. The Jacoby rule is off, since a mars always counts.
"""

import base64

from tavla.formats.position_text import MATCH_ID_BYTES, MATCH_ID_FIELDS, MATCH_ID_PLAYING, Situation

_USUAL_MOST_DOUBLINGS = 10
_GNU_LOWER_PLAYER, _GNU_MIDDLE = 1, 3


def full_xgid(situation: Situation) -> str:
    """Unless the cube is live, its limit is 1."""
    board = situation.position.xgid.partition(":")[0]
    length, own, other, is_crawford = _match(situation)
    dice = "{}{}".format(*situation.roll or (0, 0))
    most = _USUAL_MOST_DOUBLINGS if situation.is_cube_live else 0
    return f"{board}:0:0:1:{dice}:{own}:{other}:{is_crawford:d}:{length}:{most}"


def full_gnu_id(situation: Situation) -> str:
    """A Match ID has no field for a game without a cube, so only the Crawford game has none."""
    length, own, other, is_crawford = _match(situation)
    high, low = situation.roll or (0, 0)
    numbers = {
        "owner": _GNU_MIDDLE,
        "mover": _GNU_LOWER_PLAYER,
        "crawford": is_crawford,
        "state": MATCH_ID_PLAYING,
        "turn": _GNU_LOWER_PLAYER,
        "first_die": high,
        "second_die": low,
        "length": length,
        "upper": other,
        "lower": own,
        "no_jacoby": 1,
    }
    bits = sum(number << MATCH_ID_FIELDS[name][0] for name, number in numbers.items())
    match_id = base64.b64encode(bits.to_bytes(MATCH_ID_BYTES, "little")).decode()
    return f"{situation.position.id}:{match_id}"


def _match(situation: Situation) -> tuple[int, int, int, bool]:
    """The length, the mover's score, the opponent's, and whether it is the Crawford game."""
    own, other = situation.away or (0, 0)
    length = max(own, other)
    is_crawford = min(own, other) == 1 < length and not situation.is_cube_live
    return length, length - own, length - other, is_crawford
