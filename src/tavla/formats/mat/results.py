"""Works out who won a game of a .mat file: from its replay, the next score line, or `Wins`."""

import re

from tavla.formats.mat.layout import Cell, Sheet, set_up_cube
from tavla.formats.mat.tags import has_exact_points, has_true_scores
from tavla.formats.replay import Replay
from tavla.formats.transcript import Problem, Result, result_between
from tavla.rules.errors import FileError

NO_ROLL = re.compile(r"[0?]-?[0?] ?: ?\?*")
"""What Backgammon Studio writes for a player who resigns before she rolls."""

_POINTS = re.compile(r"(?:wins?|won) (\d{1,6})\b", re.I)
_MOST_POINTS = 3  # a backgammon, times the cube


def result_of(
    sheet: Sheet, following: Sheet | None, replay: Replay
) -> tuple[Result | None, Problem | None]:
    """A game's result, and what is wrong with the next game's heading, if anything."""
    written = _from_cells(sheet, replay)
    if not (following and sheet.names == following.names and following.number > sheet.number):
        return written, None
    if following.number > sheet.number + 1 and sheet.has_heading:
        first, last = sheet.number + 1, following.number - 1
        error = FileError.of("games_missing", count=last - first + 1, first=first, last=last)
        return written, Problem(following.line, following.number, "", error)
    if not (sheet.score and following.score and any(following.score)):
        return written, None
    if not (has_true_scores(sheet.tags) and has_true_scores(following.tags)):
        return written, None
    scored = result_between(sheet.score, following.score)
    if scored and _is_possible(scored, sheet, replay):
        return scored, None
    error = FileError.of("score_contradicts", game=sheet.number)
    return written, Problem(following.line, following.number, "", error)


def has_ended(sheet: Sheet) -> bool:
    """Whether the file says that somebody won or resigned."""
    return any(cell.kind in ("win", "resignation") for cell in sheet.cells)


def most_points(cube: int, length: int) -> int:
    """The most that a `Wins` is believed for."""
    return max(_MOST_POINTS * cube, length)


def _is_possible(result: Result, sheet: Sheet, replay: Replay) -> bool:
    """Whether a game can have ended so. A session may double a stake without saying it."""
    if (outcome := replay.outcome) is None:
        return True
    most = _MOST_POINTS * _cube(sheet) if replay.position.is_over else outcome.points
    return result.winner == outcome.winner and (result.points <= most or not sheet.length)


def _cube(sheet: Sheet) -> int:
    """The cube at the end, which a replay that met a fault has not reached."""
    start, kinds = 1, list[str]()
    for cell in sheet.cells:
        if cell.kind == "set_up" and (cube := set_up_cube(cell)):
            start, kinds = cube.value, []
        kinds.append(cell.kind)
    is_dropped = "drop" in kinds and "resignation" not in kinds
    return start << min(max(kinds.count("double") - is_dropped, 0), 12)


def _from_cells(sheet: Sheet, replay: Replay) -> Result | None:
    """The replay counts before `Wins`, whose points or column may be wrong."""
    win = next((cell for cell in reversed(sheet.cells) if cell.kind == "win"), None)
    cube = _cube(sheet)
    stated = int(found[1]) if win and (found := _POINTS.search(win.text)) else 0
    is_exact = has_exact_points(sheet.tags)
    points = stated if is_exact or stated <= most_points(cube, sheet.length) else 0
    if outcome := replay.outcome:
        is_as_stated = points and (is_exact or replay.is_western or not replay.position.is_over)
        return Result(outcome.winner, stated) if is_as_stated else outcome
    winner = _winner(sheet, replay, win, points or cube)
    return None if winner is None else Result(winner, points or cube)


def _winner(sheet: Sheet, replay: Replay, win: Cell | None, points: int) -> int | None:
    """The winner of a game that was resigned, if anything in the file shows her."""
    said = win.text if win else ""
    named = [bool(name) and said.startswith(f"{name} ") for name in sheet.names or ()]
    decisive = sheet.score and "match" in said.lower()
    reaches = [own + points >= sheet.length for own in sheet.score or ()] if decisive else []
    for sign in (named, reaches):
        if sum(sign) == 1:
            return sign.index(True)
    if replay.resigner is not None:
        return 1 - replay.resigner
    if win is None:
        return None
    if (column := _column(win, sheet)) is not None:
        return column
    loss = next((cell for cell in reversed(sheet.cells) if cell.kind == "resignation"), None)
    if loss and (column := _column(loss, sheet)) is not None:
        return 1 - column
    return replay.turns[-1].player if replay.unplayed else None


def _column(cell: Cell, sheet: Sheet) -> int | None:
    """A cell is known to be on the left only if the file has kept its blanks."""
    if cell.indented:
        return 1
    return 0 if sheet.has_columns and (cell.numbered or sheet.has_margin) else None
