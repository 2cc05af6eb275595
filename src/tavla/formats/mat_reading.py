"""Reads .mat and .txt matches, by replaying their plays."""

import re
from collections.abc import Iterator

from tavla.formats.mat_layout import Cell, Sheet, sheets_of
from tavla.formats.mat_results import result_of
from tavla.formats.mat_tags import (
    column_name,
    tagged_date,
    tagged_length,
    tagged_names,
    tagged_variant,
)
from tavla.formats.position_text import position_of_board
from tavla.formats.replay import Replay, start_of
from tavla.formats.transcript import Game, Problem, Transcript, Variant
from tavla.rules.dice import parse_roll
from tavla.rules.errors import FileError, TavlaError
from tavla.rules.match import UNNAMED
from tavla.rules.notation import read_moves
from tavla.rules.position import Position
from tavla.rules.side import BAR

_NO_PLAY = re.compile(r"\(?(?:can(?: ?no|['’]?)t (?:move|play)|no (?:move|play)s?|0/0|-+)\)?\.?")
_OPINION = re.compile(r"[?!]+")
_CUBE_ACTION = re.compile(r"\w+(?: ?(?:=*>|to)? ?\d+)?(?: the \w+)?\.?", re.I)
# Snowie's position has 12 fields, then the board, and then the next roll.
_SNOWIE = re.compile(r"illegal \w+ ?\((?:[^;]*;){12}((?:-?\d{1,2};){26})")
_MOST_SKIPPED = 100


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
        result, problem = result_of(sheet, following, replay, variant)
        problems += [problem] if problem else []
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
                tagged_date(sheet.tags),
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
    """Replay up to the first fault after which the board is unknown, and report every fault."""
    acts = [cell for cell in sheet.cells if cell.kind in ("roll", "double", "take", "drop")]
    rolls = [cell for cell in acts if cell.kind == "roll"]
    ended, skipped = False, 0
    for cell in sheet.cells:
        fault = None
        try:
            if cell.kind == "roll":
                player = _player(cell, replay, acts)
                fault = _take_turn(cell, player, replay, is_last=cell is rolls[-1])
            elif cell.kind == "set_up":
                replay.set_up(Position.from_id(cell.text))
            elif cell.kind in ("win", "resignation"):
                ended = True
            elif cell.kind == "remark":
                if ended or replay.position.is_over:
                    continue
                if (skipped := skipped + 1) > _MOST_SKIPPED:
                    raise FileError.of("line_unreadable")
                fault = FileError.of("line_skipped")
            elif ended and rolls and cell.line > rolls[-1].line:
                continue  # a footer, or the next match's title
            elif cell.kind == "gap":
                yield Problem(
                    cell.line, sheet.number, "", FileError.of("row_missing", row=cell.text)
                )
                return
            elif cell.kind == "unreadable" or not _CUBE_ACTION.fullmatch(cell.text):
                raise FileError.of("line_unreadable")
        except TavlaError as error:
            if not _is_echo(cell, rolls):
                yield Problem(cell.line, sheet.number, cell.text, error)
            return
        if fault and not _is_echo(cell, rolls):
            yield Problem(cell.line, sheet.number, cell.text, fault)


def _is_echo(cell: Cell, rolls: list[Cell]) -> bool:
    """Some programs repeat a game's last play in the other column."""
    return len(rolls) > 1 and cell is rolls[-1] and cell.text == rolls[-2].text


def _player(cell: Cell, replay: Replay, acts: list[Cell]) -> int:
    if cell.column is not None:
        return cell.column
    if not replay.count:
        # A first row with one cell is the right player's if the next row begins on the left.
        return int(cell.indented or (len(acts) > 1 and not acts[1].indented))
    return 1 - replay.mover if "/" in cell.text and replay.is_shut_out else replay.mover


def _take_turn(cell: Cell, player: int, replay: Replay, *, is_last: bool) -> TavlaError | None:
    """Gives the error of an illegal play after which the game goes on."""
    dice, _, written = cell.text.partition(":")
    roll, written = parse_roll(dice), written.strip().lower()
    if snowie := _SNOWIE.match(written):
        replay.pass_over(player, _after_snowie(snowie[1], replay.seen_by(player)))
        return FileError.of("play_illegal")
    play = _OPINION.sub("", written).strip()
    if is_last and not play:
        replay.stop_at(player, roll, may_be_gele=not written)
        return None
    moves = [] if _NO_PLAY.fullmatch(play) else read_moves(play or written)
    return replay.play(player, roll, moves)


def _after_snowie(board: str, before: Position) -> Position:
    """The position for the next player, who is the side of the board that has not moved."""
    given = position_of_board([int(count) for count in board.split(";")[:-1]])
    for after in (given, Position(given.opponent, given.mover)):
        if all(after.mover[point] <= before.opponent[point] for point in range(BAR)):
            return after
    raise FileError.of("line_unreadable")
