"""Reads .mat and .txt matches, by replaying their plays."""

import itertools
import re

from tavla.formats.cube import Cube, begins_at_match_point
from tavla.formats.mat.layout import Cell, Sheet, set_up_cube, sheets_of
from tavla.formats.mat.results import NO_ROLL, has_ended, result_of
from tavla.formats.mat.tags import (
    column_name,
    has_crawford_rule,
    has_cube,
    has_exact_names,
    has_true_scores,
    tagged_date,
    tagged_length,
    tagged_names,
    tagged_variant,
)
from tavla.formats.meter import Meter
from tavla.formats.position_text import position_of_board
from tavla.formats.replay import Replay, start_of
from tavla.formats.transcript import Game, Transcript, Variant
from tavla.rules.dice import FACES, parse_roll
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
_ENTRY = re.compile(r"\b(?:bar|b|25) ?[-/]", re.I)
_MOVE = re.compile(r"\w ?[-/] ?\w")
_MOST_SKIPPED = 100
_IN_ORDER = ("roll", "double", "take", "drop", "set_up")


def read_mat(text: str, untagged: Variant, meter: Meter) -> Transcript:
    """The games of a file. Without our tag it is of the `untagged` variant."""
    sheets = sheets_of(text, meter)
    games, problems = transcript = Transcript([], [])
    for earlier, sheet, following in zip(
        [None, *sheets], sheets, [*sheets[1:], None], strict=False
    ):
        variant = tagged_variant(sheet.tags) or untagged
        sheet.length = sheet.length or tagged_length(sheet.tags)
        names, when = _names(sheet, games[-1].names if games else UNNAMED), tagged_date(sheet.tags)
        score = sheet.score if has_true_scores(sheet.tags) else None
        heading = Game(sheet.number, names, variant, sheet.length, score, played_at=when)
        cube = Cube(barred=_is_cube_barred(sheet, earlier))
        replay = Replay(heading, meter, start_of(sheet.tags.get("variation", "")), cube)
        _follow(sheet, replay)
        result, problem = result_of(sheet, following, replay)
        replay.add_to(transcript, result, ended=has_ended(sheet))
        problems += [problem] if problem else []
    return transcript


def _is_cube_barred(sheet: Sheet, earlier: Sheet | None) -> bool:
    """Whether the match has no cube, or this is the first game in which a player needs 1 point."""
    if any(cell.kind == "double" for cell in sheet.cells):
        return False
    if sheet.says_crawford or not has_cube(sheet.tags):
        return True
    if not (sheet.score and has_crawford_rule(sheet.tags)):
        return False
    before = earlier.score if earlier and earlier.number == sheet.number - 1 else None
    return begins_at_match_point(sheet.length, sheet.score, before)


def _names(sheet: Sheet, otherwise: tuple[str, str]) -> tuple[str, str]:
    """The names in column order. The score line may cut them short; our own tags do not."""
    tagged = tagged_names(sheet.tags)
    names = sheet.names or tagged
    if has_exact_names(sheet.tags) and tuple(map(column_name, tagged)) == names:
        names = tagged
    return names[0] or otherwise[0], names[1] or otherwise[1]


def _follow(sheet: Sheet, replay: Replay) -> None:
    """Replay up to the first fault after which the board is unknown, and report every fault."""
    acts = [cell for cell in sheet.cells if cell.kind in _IN_ORDER]
    rolls = [cell for cell in acts if cell.kind == "roll"]
    following = {id(act): then for act, then in itertools.pairwise(acts) if then.kind != "set_up"}
    ended, skipped = False, 0
    for cell in sheet.cells:
        fault = None
        try:
            if cell.kind == "roll":
                player = _player(cell, following.get(id(cell)), replay, sheet)
                fault = _take_turn(cell, player, replay, is_last=cell is rolls[-1])
            elif cell.kind == "set_up":
                replay.set_up(Position.from_id(cell.text.partition("/")[0]))
                replay.cube = (set_up_cube(cell) or replay.cube)._replace(barred=replay.cube.barred)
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
                replay.report(FileError.of("row_missing", row=cell.text), cell.line)
                return
            elif cell.kind == "unreadable" or not _CUBE_ACTION.fullmatch(cell.text):
                raise FileError.of("line_unreadable")
            elif cell.kind == "double":
                replay.double(_player(cell, following.get(id(cell)), replay, sheet))
            else:
                replay.answer(takes=cell.kind == "take")
        except TavlaError as error:
            if not _is_echo(cell, rolls):
                replay.report(error, cell.line, cell.text)
            return
        if fault and not _is_echo(cell, rolls):
            replay.report(fault, cell.line, cell.text)


def _is_echo(cell: Cell, rolls: list[Cell]) -> bool:
    """Some programs repeat a game's last play in the other column."""
    return len(rolls) > 1 and cell is rolls[-1] and cell.text == rolls[-2].text


def _player(cell: Cell, following: Cell | None, replay: Replay, sheet: Sheet) -> int:
    """Who rolls or doubles in a cell. If it is alone in its row, the other may be left blank."""
    if cell.column is not None:
        return cell.column
    if cell.kind == "double" and replay.doubler is not None:
        return 1 - replay.doubler
    if not (replay.is_under_way or replay.doubler is not None):
        # A first row with one cell is the right player's if the next row begins on the left.
        return int(cell.indented or bool(following and not following.indented))
    if not (blocked := replay.blocked_dice):
        return replay.mover
    if cell.kind == "double":
        # The left player's double is answered in its own row.
        is_right = cell.indented or bool(following and following.line > cell.line)
        return int(is_right) if cell.numbered else replay.mover
    own, other = replay.position.mover.bar, replay.position.opponent.bar
    written = cell.text.partition(":")[2].strip()
    if _MOVE.search(written) and not _NO_PLAY.fullmatch(written):
        enters = bool(_ENTRY.search(written))
        if blocked == len(FACES) or (own and not enters):
            return 1 - replay.mover
        if enters and not other:
            return replay.mover
    is_placed = cell.numbered and (cell.indented or sheet.has_columns)
    return int(cell.indented) if is_placed else replay.mover


def _take_turn(cell: Cell, player: int, replay: Replay, *, is_last: bool) -> TavlaError | None:
    """Gives the error of an illegal play after which the game goes on."""
    dice, _, written = cell.text.partition(":")
    if is_last and NO_ROLL.fullmatch(cell.text):
        replay.resigner = player
        return None
    roll, written = parse_roll(dice), written.strip().lower()
    if snowie := _SNOWIE.match(written):
        replay.let_stand(player, roll, _after_snowie(snowie[1], replay.seen_by(player)))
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
