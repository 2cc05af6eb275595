"""Reads eXtreme Gammon's .xg and .xgp, which `gvformat` takes apart.

Only the rolls, boards and cube actions are taken. Each play is found again under our rules.
"""

import contextlib
import datetime
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tavla.formats.cube import Cube
from tavla.formats.decoding import unpack
from tavla.formats.meter import Meter
from tavla.formats.position_text import position_of_board
from tavla.formats.replay import Replay
from tavla.formats.transcript import (
    Game,
    Result,
    Transcript,
    Variant,
    names_or_unnamed,
    read_date,
    require_few_games,
)
from tavla.rules.dice import FACES, parse_roll
from tavla.rules.errors import FileError, IllegalPlayError, TavlaError
from tavla.rules.position import Position

SIGNATURE = re.compile(b"RGMH")

_HEADER_BYTES = 8232
_RECORD_BYTES = 2560
_RECORD_PARTS = 100
_RECORDS_AT_ONCE = 100  # with its analysis, one takes 40 KB of memory
_SESSION = 99999  # in the place of a match's length
_DAYS_TO_1970 = 25569
_MOST_DOUBLINGS = 20
_DROP, _TAKE, _BEAVER = range(3)


class _Turn(NamedTuple):
    """Both boards are seen from `player`."""

    player: int
    dice: Sequence[int]
    before: Sequence[int]
    after: Sequence[int]
    cube: Cube


class _Double(NamedTuple):
    """`cube` is that before the double."""

    player: int
    answer: int
    cube: Cube


class _Game(NamedTuple):
    score: tuple[int, int]
    is_crawford: bool
    turns: list[_Turn]
    doubles: dict[int, _Double]  # by the number of turns before each
    result: Result | None = None


def read_xg(content: bytes, variant: Variant, meter: Meter) -> Transcript:
    """The games of a file. One that holds only a position is refused with its ID."""
    records = _records(content, meter)
    (_, header), found = next(records), _games(records)
    require_few_games(len(found))
    names = names_or_unnamed(header["player1"], header["player2"])
    length, when = max(header["match_length"], 0) % _SESSION, _date(header["date"])
    games, problems = transcript = Transcript([], [])
    for number, (score, _, turns, doubles, result) in enumerate(found, start=1):
        heading = Game(number, names, variant, length, score, played_at=when)
        _follow(turns, doubles, replay := Replay(heading, meter, Position.start(), Cube()))
        replay.add_to(transcript, result or replay.outcome)
    if found and found[0].turns and not (problems or any(game.turns for game in games)):
        raise FileError.of("file_position", id=position_of_board(found[0].turns[0].before).id)
    return transcript


def _records(content: bytes, meter: Meter) -> Iterator[tuple[str, dict[str, Any]]]:
    import gvformat.xg  # here, because it is slow to load

    header_size, _, picture_size = struct.unpack_from("<IQI", content, 8)
    if header_size != _HEADER_BYTES:
        raise ValueError
    body = unpack(content[header_size + picture_size :], meter)
    meter.count(len(body) // _RECORD_BYTES * _RECORD_PARTS)
    header, size = SIGNATURE.pattern.ljust(_HEADER_BYTES, b"\0"), _RECORDS_AT_ONCE * _RECORD_BYTES
    for start in range(0, max(len(body), 1), size):
        yield from gvformat.xg.read_xg(header + zlib.compress(body[start : start + size], 0))


def _games(records: Iterator[tuple[str, dict[str, Any]]]) -> list[_Game]:
    """From the records, since `convert_xg` takes every game to begin at the ordinary start."""
    games: list[_Game] = []
    for kind, record in records:
        if kind == "header_game":
            games.append(_Game((record["score1"], record["score2"]), record["is_crawford"], [], {}))
        elif kind == "cube" and record["doubled"] == 1:
            cube = _cube(record["cube_b"], barred=False)
            double = _Double(int(record["actif"] != 1), record["take"], cube)
            games[-1].doubles[len(games[-1].turns)] = double
        elif kind == "move":
            player, board = int(record["actifp"] != 1), record["pos_before"]
            before = [-count for count in reversed(board)] if player else board
            cube = _cube(record["cube_a"], barred=games[-1].is_crawford)
            games[-1].turns.append(_Turn(player, record["dice"], before, record["pos_after"], cube))
        elif kind == "footer_game" and record["winner"] and record["points"] > 0:
            result = Result(int(record["winner"] != 1), record["points"])
            games[-1] = games[-1]._replace(result=result)
    return games


def _cube(doublings: int, *, barred: bool) -> Cube:
    """The number is negative if the second player owns the cube."""
    owner = int(doublings < 0) if doublings else None
    return Cube(1 << min(abs(doublings), _MOST_DOUBLINGS), owner, barred)


def _date(days: float) -> datetime.datetime | None:
    if not 0 < (seconds := (days - _DAYS_TO_1970) * 24 * 3600) < 2**33:
        return None
    return read_date(datetime.datetime.fromtimestamp(round(seconds), datetime.UTC).isoformat())


def _follow(turns: list[_Turn], doubles: dict[int, _Double], replay: Replay) -> None:
    for number, turn in enumerate(turns, start=1):
        try:
            _take(turn, doubles.get(number - 1), replay, is_last=number == len(turns))
        except FileError as error:
            replay.report(error)
            return
        except TavlaError:
            replay.report(FileError.of("turn_illegal", turn=number))
    if double := doubles.get(len(turns)):
        _double(double, replay)


def _double(double: _Double, replay: Replay) -> None:
    with contextlib.suppress(IllegalPlayError):  # out of turn, as after an illegal play
        replay.cube = double.cube
        replay.double(double.player)
        if double.answer == _BEAVER:
            replay.double(1 - double.player)
        if double.answer in (_DROP, _TAKE, _BEAVER):
            replay.answer(takes=double.answer != _DROP)


def _take(turn: _Turn, double: _Double | None, replay: Replay, *, is_last: bool) -> None:
    before = position_of_board(turn.before)
    if (turn.player, before) != (replay.mover, replay.position):
        replay.set_up(before, turn.player)
    if double:
        _double(double, replay)
    replay.cube = turn.cube
    unmoved = turn.after == turn.before or not any(turn.after)
    if is_last and unmoved:
        if all(die in FACES for die in turn.dice):
            replay.stop_at(turn.player, parse_roll(turn.dice), may_be_gele=True)
    else:
        replay.reach(parse_roll(turn.dice), before if unmoved else position_of_board(turn.after))
