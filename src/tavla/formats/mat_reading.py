"""Reads .mat and .txt matches, by replaying their plays and working out their results."""

import re
from collections.abc import Iterator

from tavla.formats.mat_layout import Cell, Sheet, sheets_of
from tavla.formats.mat_tags import column_name, tagged_length, tagged_names, tagged_variant
from tavla.formats.replay import Replay, start_of
from tavla.formats.transcript import UNNAMED, WESTERN, Game, Problem, Result, Transcript, Variant
from tavla.rules.dice import parse_roll
from tavla.rules.errors import FileError, TavlaError
from tavla.rules.notation import read_moves
from tavla.rules.position import Position
from tavla.rules.state import points_won

_NO_PLAY = re.compile(r"\(?(?:can(?: ?no|['’]?)t (?:move|play)|no (?:move|play)s?|0/0|-+)\)?\.?")
_OPINION = re.compile(r"[?!]+")
_CUBE_ACTION = re.compile(r"\w+(?: ?(?:=*>|to)? ?\d+)?(?: the \w+)?\.?", re.I)
_POINTS = re.compile(r"(?:wins?|won) (\d{1,6})\b", re.I)
_MOST_SKIPPED = 100
_MOST_POINTS = 3  # a backgammon, times the cube


def read_mat(text: str, untagged: Variant) -> Transcript:
    """The games of a file. Without our tag it is of the `untagged` variant."""
    sheets = sheets_of(text)
    games: list[Game] = []
    problems: list[Problem] = []
    for sheet, following in zip(sheets, [*sheets[1:], None], strict=False):
        variant = tagged_variant(sheet.tags) or untagged
        sheet.length = sheet.length or tagged_length(sheet.tags)
        replay = Replay(variant.rules, start_of(sheet.tags.get("variation", "")))
        problems += _follow(sheet, replay)
        names = _names(sheet, games[-1].names if games else UNNAMED)
        result = _from_scores(sheet, following) or _from_cells(sheet, replay, variant)
        turns = tuple(replay.turns)
        games.append(
            Game(
                sheet.number,
                names,
                variant,
                sheet.length,
                sheet.score,
                turns,
                replay.unplayed,
                result,
            )
        )
    return Transcript(games, problems)


def _names(sheet: Sheet, otherwise: tuple[str, str]) -> tuple[str, str]:
    """The names in column order. The score line may cut them short; Tavla's tags do not."""
    tagged = tagged_names(sheet.tags)
    names = sheet.names or tagged
    if tagged_variant(sheet.tags) and tuple(map(column_name, tagged)) == names:
        names = tagged
    return names[0] or otherwise[0], names[1] or otherwise[1]


def _follow(sheet: Sheet, replay: Replay) -> Iterator[Problem]:
    """Replay up to the first fault. A line of prose in mid-game is reported, and passed over."""
    acts = [cell for cell in sheet.cells if cell.kind in ("roll", "double", "take", "drop")]
    last_roll = next((cell for cell in reversed(acts) if cell.kind == "roll"), None)
    ended, skipped = False, 0
    for cell in sheet.cells:
        try:
            if cell.kind == "roll":
                _take_turn(cell, _player(cell, replay, acts), replay, is_last=cell is last_roll)
            elif cell.kind == "set_up":
                replay.set_up(Position.from_id(cell.text))
            elif cell.kind in ("win", "resignation"):
                ended = True
            elif cell.kind == "remark":
                if ended or replay.position.is_over:
                    continue
                if (skipped := skipped + 1) > _MOST_SKIPPED:
                    raise FileError.of("line_unreadable")
                yield Problem(cell.line, sheet.number, cell.text, FileError.of("line_skipped"))
            elif ended and last_roll and cell.line > last_roll.line:
                continue  # a footer, or the next match's title
            elif cell.kind == "unreadable" or not _CUBE_ACTION.fullmatch(cell.text):
                raise FileError.of("line_unreadable")
        except TavlaError as error:
            yield Problem(cell.line, sheet.number, cell.text, error)
            return


def _player(cell: Cell, replay: Replay, acts: list[Cell]) -> int:
    if cell.column is not None:
        return cell.column
    if not replay.turns:
        # A first row with one cell is the right player's if the next row begins on the left.
        return int(cell.indented or (len(acts) > 1 and not acts[1].indented))
    return 1 - replay.mover if "/" in cell.text and replay.is_shut_out else replay.mover


def _take_turn(cell: Cell, player: int, replay: Replay, *, is_last: bool) -> None:
    dice, _, written = cell.text.partition(":")
    roll, written = parse_roll(dice), written.strip().lower()
    play = _OPINION.sub("", written).strip()
    if is_last and not play:
        replay.stop_at(player, roll, may_be_gele=not written)
    else:
        replay.play(player, roll, [] if _NO_PLAY.fullmatch(play) else read_moves(play or written))


def _from_scores(sheet: Sheet, following: Sheet | None) -> Result | None:
    if not (following and sheet.score and following.score and sheet.names == following.names):
        return None
    gains = [after - before for before, after in zip(sheet.score, following.score, strict=True)]
    return Result(gains.index(max(gains)), max(gains)) if min(gains) == 0 < max(gains) else None


def _from_cells(sheet: Sheet, replay: Replay, variant: Variant) -> Result | None:
    """A game's result. The replay counts before `Wins`, whose points or column may be wrong."""
    kinds = [cell.kind for cell in sheet.cells]
    win = next((cell for cell in reversed(sheet.cells) if cell.kind == "win"), None)
    dropped = "drop" in kinds and "resignation" not in kinds
    cube = 2 ** min(max(kinds.count("double") - dropped, 0), 12)
    stated = int(found[1]) if win and (found := _POINTS.search(win.text)) else 0
    points = stated if 0 < stated <= max(_MOST_POINTS * cube, sheet.length) else None
    if replay.position.is_over:
        played_out = cube * points_won(replay.position)
        return Result(1 - replay.mover, points if points and variant is WESTERN else played_out)
    complete = len(replay.turns) == kinds.count("roll")
    if dropped and complete:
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
