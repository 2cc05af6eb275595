"""Works out who won a game of a .mat file: from its replay, the next score line, or `Wins`."""

import re

from tavla.formats.mat_layout import Cell, Sheet
from tavla.formats.replay import Replay
from tavla.formats.transcript import WESTERN, Problem, Result, Variant
from tavla.rules.errors import FileError
from tavla.rules.state import points_won

_POINTS = re.compile(r"(?:wins?|won) (\d{1,6})\b", re.I)
_MOST_POINTS = 3  # a backgammon, times the cube


def result_of(
    sheet: Sheet, following: Sheet | None, replay: Replay, variant: Variant
) -> tuple[Result | None, Problem | None]:
    """A game's result, and what is wrong with the next game's heading, if anything."""
    written = _from_cells(sheet, replay, variant)
    if not (following and sheet.names == following.names and following.number > sheet.number):
        return written, None
    if following.number > sheet.number + 1 and sheet.has_heading:
        first, last = sheet.number + 1, following.number - 1
        error = FileError.of("games_missing", count=last - first + 1, first=first, last=last)
        return written, Problem(following.line, following.number, "", error)
    if not (sheet.score and following.score and any(following.score)):
        return written, None
    gains = [after - before for before, after in zip(sheet.score, following.score, strict=True)]
    scored = Result(gains.index(max(gains)), max(gains))
    if min(gains) == 0 < max(gains) and _is_possible(scored, sheet, replay):
        return scored, None
    error = FileError.of("score_contradicts", game=sheet.number)
    return written, Problem(following.line, following.number, "", error)


def _is_possible(result: Result, sheet: Sheet, replay: Replay) -> bool:
    """Whether a game can have ended so. A session may double a stake without saying it."""
    if replay.position.is_over:
        winner, most = 1 - replay.mover, _MOST_POINTS * _cube(sheet)
    elif _ends_in_drop(sheet, replay):
        winner, most = replay.mover, _cube(sheet)
    else:
        return True
    return result.winner == winner and (result.points <= most or not sheet.length)


def _kinds(sheet: Sheet) -> list[str]:
    return [cell.kind for cell in sheet.cells]


def _is_dropped(sheet: Sheet) -> bool:
    return "drop" in (kinds := _kinds(sheet)) and "resignation" not in kinds


def _ends_in_drop(sheet: Sheet, replay: Replay) -> bool:
    return _is_dropped(sheet) and replay.count == _kinds(sheet).count("roll")


def _cube(sheet: Sheet) -> int:
    return 1 << min(max(_kinds(sheet).count("double") - _is_dropped(sheet), 0), 12)


def _from_cells(sheet: Sheet, replay: Replay, variant: Variant) -> Result | None:
    """The replay counts before `Wins`, whose points or column may be wrong."""
    win = next((cell for cell in reversed(sheet.cells) if cell.kind == "win"), None)
    cube = _cube(sheet)
    stated = int(found[1]) if win and (found := _POINTS.search(win.text)) else 0
    points = stated if 0 < stated <= max(_MOST_POINTS * cube, sheet.length) else None
    if replay.position.is_over:
        played_out = cube * points_won(replay.position)
        return Result(1 - replay.mover, points if points and variant is WESTERN else played_out)
    if _ends_in_drop(sheet, replay):
        return Result(replay.mover, points or cube)
    if win is None:
        return None
    return Result(_winner(sheet, replay, win, points or cube), points or cube)


def _winner(sheet: Sheet, replay: Replay, win: Cell, points: int) -> int:
    named = [bool(name) and win.text.startswith(f"{name} ") for name in sheet.names or ()]
    decisive = sheet.score and "match" in win.text.lower()
    reaches = [own + points >= sheet.length for own in sheet.score or ()] if decisive else []
    for sign in (named, reaches):
        if sum(sign) == 1:
            return sign.index(True)
    if sheet.has_columns or win.indented:
        return int(win.indented)
    mover_leads = replay.position.mover.pips <= replay.position.opponent.pips
    return replay.mover if mover_leads else 1 - replay.mover
