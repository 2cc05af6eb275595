"""Reads eXtreme Gammon's .xg and .xgp and BGBlitz's .bgf, which `gvformat` takes apart.

Only the rolls and the boards are taken from them. Each play is found again under our rules.
"""

import datetime
import re
import struct
import zlib
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import gvformat
import gvformat.xg

from tavla.formats.decoding import MAX_BYTES
from tavla.formats.position_text import position_of_board
from tavla.formats.replay import Replay
from tavla.formats.transcript import (
    Game,
    Problem,
    Result,
    Transcript,
    Variant,
    read_date,
    require_few_games,
)
from tavla.rules.dice import FACES, Roll, parse_roll
from tavla.rules.errors import FileError, TavlaError
from tavla.rules.match import UNNAMED
from tavla.rules.position import Position
from tavla.text.user_text import without_codes

_XG = b"RGMH"
_BGF = re.compile(rb'\{[^\n]{0,200}"format"\s*:\s*"BGF"[^\n]{0,200}\n')
_SMILE = b":)\n"
_XG_SESSION = 99999  # in the place of a match's length
_XG_DAYS_TO_1970 = 25569
# All that a damaged file makes `gvformat` raise.
_DAMAGE = (
    *(ValueError, LookupError, TypeError, AttributeError, ArithmeticError, AssertionError),
    *(EOFError, RecursionError, struct.error, zlib.error),
)


class _Turn(NamedTuple):
    """Both boards are seen from `player`."""

    player: int
    dice: Sequence[int]
    before: Sequence[int]
    after: Sequence[int]


class _Game(NamedTuple):
    score: tuple[int, int]
    turns: list[_Turn]
    result: Result | None


class _Match(NamedTuple):
    names: tuple[str, str]
    length: int
    games: list[_Game]
    played_at: datetime.datetime | None


def read_binary(content: bytes, variant: Variant) -> Transcript | None:
    """The games of a file, if it is of one of these formats."""
    if not (content.startswith(_XG) or _BGF.match(content)):
        return None
    try:
        match = _from_xg(content) if content.startswith(_XG) else _from_bgf(content)
    except FileError:
        raise
    except _DAMAGE as error:
        raise FileError.of("file_damaged") from error
    names, length, found, when = match
    require_few_games(len(found))
    names = without_codes(names[0]) or UNNAMED[0], without_codes(names[1]) or UNNAMED[1]
    games: list[Game] = []
    problems: list[Problem] = []
    for number, (score, turns, result) in enumerate(found, start=1):
        replay = Replay(variant.rules, Position.start())
        problems += _follow(turns, number, replay)
        played = tuple(replay.turns), replay.unplayed
        games.append(Game(number, names, variant, length, score, *played, result, when))
    if problems or any(game.turns for game in games):
        return Transcript(games, problems)
    if found and found[0].turns:
        raise FileError.of("file_position", id=position_of_board(found[0].turns[0].before).id)
    raise FileError.of("file_no_play")


def _follow(turns: list[_Turn], game: int, replay: Replay) -> Iterator[Problem]:
    for number, turn in enumerate(turns, start=1):
        try:
            _take(turn, replay, is_last=number == len(turns))
        except TavlaError:
            yield Problem(0, game, "", FileError.of("turn_illegal", turn=number))


def _take(turn: _Turn, replay: Replay, *, is_last: bool) -> None:
    before = position_of_board(turn.before)
    if (turn.player, before) != (replay.mover, replay.position):
        replay.set_up(before, turn.player)
    unmoved = turn.after == turn.before or not any(turn.after)
    if is_last and unmoved:
        if all(die in FACES for die in turn.dice):
            replay.stop_at(turn.player, _roll(turn), may_be_gele=True)
    else:
        replay.reach(_roll(turn), before if unmoved else position_of_board(turn.after))


def _roll(turn: _Turn) -> Roll:
    return parse_roll(tuple(turn.dice))


def _unpacked(packed: bytes) -> bytes:
    """The first stream of zlib or gzip. One that would fill the memory is refused."""
    stream = zlib.decompressobj(zlib.MAX_WBITS | 32)
    content = stream.decompress(packed, MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise FileError.of("file_unpacks", megabytes=MAX_BYTES // 2**20)
    if not stream.eof:
        raise EOFError
    return content


def _from_xg(content: bytes) -> _Match:
    """From the records, since `convert_xg` takes every game to begin at the ordinary start."""
    header_size, _, picture_size = struct.unpack_from("<IQI", content, 8)
    if header_size != 8232:
        raise ValueError
    _unpacked(content[header_size + picture_size :])
    (_, header), *records = gvformat.xg.read_xg(content)
    games: list[_Game] = []
    for kind, record in records:
        if kind == "header_game":
            games.append(_Game((record["score1"], record["score2"]), [], None))
        elif kind == "move":
            player, board = int(record["actifp"] != 1), record["pos_before"]
            before = [-count for count in reversed(board)] if player else board
            games[-1].turns.append(_Turn(player, record["dice"], before, record["pos_after"]))
        elif kind == "footer_game" and record["winner"] and record["points"] > 0:
            result = Result(int(record["winner"] != 1), record["points"])
            games[-1] = games[-1]._replace(result=result)
    length = max(header["match_length"], 0) % _XG_SESSION
    when = _date((header["date"] - _XG_DAYS_TO_1970) * 24 * 3600)
    return _Match((header["player1"], header["player2"]), length, games, when)


def _from_bgf(content: bytes) -> _Match:
    header, _, body = content.partition(b"\n")
    if not (body := body if body.startswith(_SMILE) else _unpacked(body)).startswith(_SMILE):
        raise ValueError  # or gvformat would unpack it once more, without a limit
    match = gvformat.convert_bgf(header + b"\n" + body)
    games = [_bgf_game(game) for game in match["games"] if game["plies"]]
    names = match["player_white"], match["player_black"]
    return _Match(names, match["match_length"], games, _date(match["timestamp"]))


def _date(seconds: float) -> datetime.datetime | None:
    if not 0 < seconds < 2**33:
        return None
    return read_date(datetime.datetime.fromtimestamp(round(seconds), datetime.UTC).isoformat())


def _bgf_game(game: dict[str, Any]) -> _Game:
    turns = []
    for ply in (ply for ply in game["plies"] if ply.get("d1")):
        before, after = (gvformat.parse_ogid(ply[f"ogid_{when}"]) for when in ("before", "after"))
        white = bool(ply["color"])
        boards = (one if one.mover_is_white == white else one.flipped() for one in (before, after))
        turns.append(_Turn(int(not white), (ply["d1"], ply["d2"]), *(one.board for one in boards)))
    start = gvformat.parse_ogid(game["plies"][0]["ogid_before"])
    result = Result(game["winner"], game["points_won"]) if game.get("points_won") else None
    return _Game((start.score_white, start.score_black), turns, result)
