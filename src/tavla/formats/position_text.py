"""A pasted position: its board, and the roll, score and cube that its ID may hold."""

import base64
import contextlib
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from tavla.formats.cube import Cube, Stakes, stakes_of
from tavla.rules.dice import FACES, Roll, parse_roll
from tavla.rules.errors import NotationError, TavlaError, quoted
from tavla.rules.position import Position
from tavla.rules.side import BAR, CHECKERS, facing
from tavla.rules.state import PLAYERS

_ID = re.compile(
    r"(?P<xgid>(?:XGID=[-\w]*+|(?<![-\w])(?!-{26})[-a-o]{26}(?![-\w]))(?::-?\w++)*+)"
    r"|(?P<ogid>(?<!\w)[0-9a-p]*+:[0-9a-p]*+:[BWND?]\d[OTPN]:\d*+:[WB](?::\w*+)*+)"
    r"|(?:(?P<label>ID[\s:=]++)|(?<![\w+/]))(?P<gnu>[\w+/]{14})(?![\w+/])"
    r"(?:(?::|\W{1,20}Match\W?ID[\s:=]*+)(?P<match>[\w+/]{12})(?![\w+/]))?",
    re.I | re.A,
)
_XGID_FIELDS = re.compile(
    r":-?(?P<cube>\d{1,4}):(?P<owner>-?\d):(?P<turn>-?1):(?P<dice>\w+):(?P<lower>\d{1,4})"
    r":(?P<upper>\d{1,4}):(?P<crawford>\d{1,4}):(?P<length>\d{1,4})(?::(?P<most>\d{1,4}))?"
)
_XGID_SIDES = {"1": 0, "-1": 1}
_OGID_ENDS = ("G", "M", "F", "P", "RG", "RM", "FF")  # the states in which a game is over

MATCH_ID_BYTES = 9
MATCH_ID_PLAYING = 1  # higher states are a game's ends
MATCH_ID_FIELDS = {
    "doublings": (0, 4),
    "owner": (4, 2),
    "mover": (6, 1),
    "crawford": (7, 1),
    "state": (8, 3),
    "turn": (11, 1),
    "first_die": (15, 3),
    "second_die": (18, 3),
    "length": (21, 15),
    "upper": (36, 15),
    "lower": (51, 15),
    "no_jacoby": (66, 1),
}
"""The first bit and the width of each. `upper` and `lower` are the scores of players 0 and 1."""

IdKind = Literal["xgid", "gnu", "ogid"]


class Situation(NamedTuple):
    """A position, with the roll to play and the points that each side needs, if they are given.

    `away` counts in units of the cube. With `is_cube_live`, the engine's judgement leaves out that
    the cube can still be turned.
    """

    position: Position
    roll: Roll | None = None
    away: tuple[int, int] | None = None
    is_cube_live: bool = False


class FoundId(NamedTuple):
    """An ID in a text. `whole` is the ID in its usual form, unless it holds only a board."""

    situation: Situation
    kind: IdKind
    whole: str | None


def read_situation(text: str) -> Situation:
    """Read the first GNU ID, XGID or OpenGammon ID in a text."""
    return find_id(text).situation


def find_id(text: str) -> FoundId:
    """The first ID in a text, with what it holds."""
    for found in _ID.finditer(text):
        if xgid := found["xgid"]:
            whole = "XGID=" + xgid.rpartition("=")[2] if _XGID_FIELDS.search(xgid) else None
            return FoundId(_from_xgid(xgid), "xgid", whole)
        if found["ogid"]:
            return FoundId(_from_ogid(found["ogid"]), "ogid", found["ogid"])
        if found["label"] or found["match"]:
            whole = found["match"] and f"{found['gnu']}:{found['match']}"
            return FoundId(_from_gnu_id(found["gnu"], found["match"]), "gnu", whole)
        with contextlib.suppress(TavlaError):  # it may be a word of 14 letters
            return FoundId(_from_gnu_id(found["gnu"], None), "gnu", None)
    return FoundId(Situation(Position.from_id(text.strip())), "gnu", None)


def holds_ogid(text: str) -> bool:
    """Whether a text has an OpenGammon ID, the one kind that takes a library to read."""
    return any(found["ogid"] for found in _ID.finditer(text))


def position_of_board(board: Sequence[int]) -> Position:
    """From a list of the opponent's bar, the mover's points 1 to 24, and the mover's bar.

    On the points, the opponent's checkers are negative.
    """
    mover = {point: max(board[point], 0) for point in range(1, BAR)}
    opponent = {facing(point): max(-board[point], 0) for point in range(1, BAR)}
    return Position.from_points(mover | {BAR: abs(board[BAR])}, opponent | {BAR: abs(board[0])})


def _from_xgid(xgid: str) -> Situation:
    position = Position.from_id(xgid)
    if not (fields := _XGID_FIELDS.search(xgid)):
        return Situation(position)
    dice = [int(die) for die in fields["dice"] if die.isdigit()]  # a letter is a cube action
    doublings, length = int(fields["cube"]), int(fields["length"])
    # Outside a match, the Crawford field holds the Jacoby and beaver rules.
    is_crawford = length > 0 and int(fields["crawford"]) == 1
    is_at_most = fields["most"] is not None and doublings >= int(fields["most"])
    cube = Cube(2**doublings, _XGID_SIDES.get(fields["owner"]), is_crawford or is_at_most)
    score = int(fields["lower"]), int(fields["upper"])
    stakes = _stakes(length, score, cube, _XGID_SIDES[fields["turn"]], has_ended=False)
    return _situation(position, dice, stakes)


def _from_ogid(ogid: str) -> Situation:
    import gvformat  # here, because it is slow to load

    try:
        state = gvformat.parse_ogid(ogid)
    except ValueError:
        raise NotationError.of("unreadable_ogid", text=quoted(ogid)) from None
    if state.nrof_checkers != CHECKERS:
        raise NotationError.of("checker_count", count=state.nrof_checkers)
    mover = 0 if state.mover_is_white else 1
    owner = {"player": mover, "opponent": 1 - mover}.get(state.cube_owner)
    cube = Cube(state.cube_value, owner, state.crawford or state.cube_owner == "dead")
    score, has_ended = (state.score_white, state.score_black), state.game_state in _OGID_ENDS
    stakes = _stakes(state.match_length, score, cube, mover, has_ended=has_ended)
    return _situation(position_of_board(state.board), [state.die1, state.die2], stakes)


def _from_gnu_id(position_id: str, match_id: str | None) -> Situation:
    position = Position.from_id(position_id)
    if match_id is None:
        return Situation(position)
    bits = int.from_bytes(base64.b64decode(match_id.replace("_", "/")), "little")
    field = {name: bits >> at & (1 << width) - 1 for name, (at, width) in MATCH_ID_FIELDS.items()}
    owner = field["owner"] if field["owner"] in PLAYERS else None
    cube = Cube(2 ** field["doublings"], owner, bool(field["crawford"]))
    score, has_ended = (field["upper"], field["lower"]), field["state"] > MATCH_ID_PLAYING
    stakes = _stakes(field["length"], score, cube, field["mover"], has_ended=has_ended)
    return _situation(position, [field["first_die"], field["second_die"]], stakes)


def _stakes(
    length: int, score: tuple[int, int], cube: Cube, mover: int, *, has_ended: bool
) -> Stakes:
    """The ID of a match's last position has its final score, and is judged without one."""
    if 0 < length <= max(score) and not has_ended:
        raise NotationError.of("id_score", own=score[mover], other=score[1 - mover], length=length)
    return stakes_of(length, score, cube, mover)


def _situation(position: Position, dice: list[int], stakes: Stakes) -> Situation:
    rolled = len(dice) == 2 and all(die in FACES for die in dice)
    if any(dice) and not rolled:
        raise NotationError.of("id_dice", dice=quoted("-".join(map(str, dice))))
    return Situation(position, parse_roll(dice) if rolled else None, stakes.away, stakes.is_live)
