"""GNU Backgammon's Position ID and eXtreme Gammon's XGID, to and from checker counts."""

import base64
import re
import string

from tavla.rules.errors import NotationError, quoted
from tavla.rules.side import BAR, CHECKERS, OFF, Counts, facing

_ID_BYTES = 10
_ID_LENGTH = 14
_POINT_BITS = ["1" * count + "0" for count in range(CHECKERS + 1)]
_POSITION_ID = re.compile(r"([A-Za-z0-9+/]*)(?::[A-Za-z0-9+/]{12})?")  # a Match ID may follow
_XGID = re.compile(r"(?:(?i:XGID)=)?([-a-zA-Z]{26})(?::-?[0-9]+:-?[01]:(-?1)(?::[0-9A-Z]+)*)?")
_XGID_FIELDS = ":0:0:1:00:0:0:0:0:10"  # no cube, the lower player on roll, no dice, no score


def read_id(text: str) -> tuple[Counts, Counts]:
    """The mover's and the opponent's counts. An XGID's cube, dice and score are passed over."""
    if not isinstance(text, str):
        raise NotationError.of("id_characters", text=quoted(text))
    is_xgid = "-" in text or text.strip().upper().startswith("XGID=")
    return _read_xgid(text) if is_xgid else _read_position_id(text)


def write_position_id(mover: Counts, opponent: Counts) -> str:
    """Each point, the opponent's first, is a 1 for each checker and then a 0."""
    bits = "".join(map(_POINT_BITS.__getitem__, opponent[1:] + mover[1:]))
    packed = int(bits[::-1], 2).to_bytes(_ID_BYTES, "little")
    return base64.b64encode(packed).decode()[:_ID_LENGTH]


def _read_position_id(text: str) -> tuple[Counts, Counts]:
    found = _POSITION_ID.fullmatch(text.strip())
    if not found:
        raise NotationError.of("id_characters", text=quoted(text))
    if len(found[1]) != _ID_LENGTH:
        raise NotationError.of("id_length", text=quoted(text), length=len(found[1]))
    number = int.from_bytes(base64.b64decode(found[1] + "AA"), "little")
    runs = [len(run) for run in f"{number:0{8 * (_ID_BYTES + 2) + 2 * BAR}b}"[::-1].split("0")]
    mover, opponent = _with_off(runs[BAR : 2 * BAR]), _with_off(runs[:BAR])
    if any(runs[2 * BAR :]):
        raise NotationError.of("id_leftover", text=quoted(text))
    return mover, opponent


def write_xgid(mover: Counts, opponent: Counts) -> str:
    """The opponent's bar, points 1 to 24 and the mover's bar; capitals count the mover's."""

    def letter(point: int) -> str:
        if point != OFF and mover[point]:
            return string.ascii_uppercase[mover[point] - 1]
        if point != BAR and opponent[facing(point)]:
            return string.ascii_lowercase[opponent[facing(point)] - 1]
        return "-"

    return "XGID=" + "".join(map(letter, range(BAR + 1))) + _XGID_FIELDS


def _read_xgid(text: str) -> tuple[Counts, Counts]:
    found = _XGID.fullmatch(text.strip())
    if not found or found[1][0].isupper() or found[1][BAR].islower():
        raise NotationError.of("unreadable_xgid", text=quoted(text))
    lower = _with_off([string.ascii_uppercase.find(letter) + 1 for letter in found[1][1:]])
    upper = _with_off([string.ascii_lowercase.find(letter) + 1 for letter in found[1][-2::-1]])
    return (upper, lower) if found[2] == "-1" else (lower, upper)


def _with_off(in_play: list[int]) -> Counts:
    if sum(in_play) > CHECKERS:
        raise NotationError.of("checker_count", count=sum(in_play))
    return (CHECKERS - sum(in_play), *in_play)
