"""Writes the rows of a game in a .mat: its plays, its doubles, and any position that was set up."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

from tavla.formats.cube import Cube
from tavla.formats.transcript import Double, Game, IllegalPlay, asides_of
from tavla.rules.position import Position
from tavla.rules.side import BAR, facing
from tavla.rules.state import PlayedTurn

WIDTH = 34

_SHORTEST_ROW = 17
_XGID_BOARD = slice(len("XGID="), len("XGID=") + 26)

_Act = PlayedTurn | Double | IllegalPlay


class _Table(NamedTuple):
    """The checkers as the left player sees them, and the cube."""

    position: Position
    cube: Cube


def rows_of(game: Game) -> Iterator[str]:
    """Numbered rows of two cells, with a line between them where the board or the cube was set."""
    numbers, cells = itertools.count(1), list[str]()
    for player, text in _entries(game):
        if player is None:
            yield from (*_numbered(cells, numbers), text)
            cells = []
        else:
            cells += [""] * (len(cells) % 2 != player) + [text]
    yield from _numbered(cells, numbers)


def padded(line: str) -> str:
    """A line without a roll. In a short one, GNU Backgammon reads the last right cell again."""
    return line.rstrip().ljust(_SHORTEST_ROW)


def _numbered(cells: list[str], numbers: Iterator[int]) -> Iterator[str]:
    for left, right in itertools.zip_longest(cells[::2], cells[1::2], fillvalue=""):
        # GNU Backgammon may need two blanks to find the right cell.
        row = f"{next(numbers):>3}) {left + ' ':<{WIDTH}} {right}"
        yield row.rstrip() if ":" in row else padded(row)


def _entries(game: Game) -> Iterator[tuple[int | None, str]]:
    """Each cell with its player, or a line of its own with None."""
    acts, table, in_a_row = list(_acts(game)), _Table(Position.start(), Cube()), 0
    for index, (act, cube) in enumerate(acts):
        found = _Table(
            _turned(act.position, act.player), (cube or table.cube)._replace(barred=False)
        )
        if found != table and not (in_a_row and isinstance(act, Double)):
            yield None, _set_up_line(table := found)
        if isinstance(act, Double):
            following = acts[index + 1][0] if index + 1 < len(acts) else None
            table = table._replace(cube=table.cube.doubled(act.player, is_beaver=bool(in_a_row)))
            is_played_on = bool(following or game.unplayed)
            if isinstance(following, Double):
                yield act.player, _double_cell(table.cube, in_a_row, is_played_on=False)
            else:
                yield from _last_double(act, table.cube, in_a_row, is_played_on=is_played_on)
            in_a_row += 1
            continue
        after = act.after if isinstance(act, IllegalPlay) else act.position.after(act.play)
        table, in_a_row = table._replace(position=_turned(after, 1 - act.player)), 0
        yield act.player, _illegal_cell(act) if isinstance(act, IllegalPlay) else _play_cell(act)
    if game.unplayed:
        yield 1 - game.turns[-1].player, "{}{}: ????".format(*game.unplayed)


def _acts(game: Game) -> Iterator[tuple[_Act, Cube | None]]:
    """All that was done, in order, each with the cube before it. A Tavla turn keeps none."""
    asides: dict[int, list[tuple[_Act, Cube]]] = {}
    for aside in asides_of(game):
        asides.setdefault(aside.turn, []).append((aside, aside.cube))
    for number, turn in enumerate(game.turns):
        yield from asides.get(number, ())
        yield turn, game.cubes[number] if game.cubes else None
    yield from asides.get(len(game.turns), ())


def _turned(position: Position, player: int) -> Position:
    return Position(position.opponent, position.mover) if player else position


def _set_up_line(table: _Table) -> str:
    """After the board comes the cube, as `set_up_cube` reads it."""
    value, owner, _ = table.cube
    doublings = value.bit_length() - 1
    cube = f"0+{doublings}" if doublings and owner is None else doublings * (1 if owner else -1)
    return f"; Set Pos={table.position.xgid[_XGID_BOARD]}/{cube}"


def _play_cell(turn: PlayedTurn) -> str:
    """Each step is spelled out, so that no reader has to guess a hit."""
    steps = (f"{step.source}/{step.target}{'*' * step.hit}" for step in turn.play.steps)
    return "{}{}: {}".format(*turn.roll, " ".join(steps) or "Cannot Move")


def _last_double(
    double: Double, cube: Cube, earlier: int, *, is_played_on: bool
) -> Iterator[tuple[int, str]]:
    """A double that no other follows, and its answer."""
    yield double.player, _double_cell(cube, earlier, is_played_on=is_played_on)
    if is_played_on and earlier == 1:
        return  # after a beaver, the roll stands for the take
    if is_played_on or double.answer:
        yield 1 - double.player, " Takes" if is_played_on or double.answer == "take" else " Drops"


def _double_cell(cube: Cube, earlier: int, *, is_played_on: bool) -> str:
    """GNU Backgammon loses the next roll, even in a later game, unless that takes a `Beavers`."""
    word = "Raccoons" if earlier == 2 else "Beavers" if earlier == 1 and is_played_on else "Doubles"
    return f" {word} => {cube.value}"


def _illegal_cell(play: IllegalPlay) -> str:
    """In Snowie's form, which has the position that the play left, as the next player sees it."""
    mover, opponent = play.after.mover, play.after.opponent
    points = (mover[point] - opponent[facing(point)] for point in range(1, BAR))
    board = ";".join(map(str, (-opponent[BAR], *points, mover[BAR])))
    position = f"0;0;0;1;{play.player};A;B;0;0;0;1;0;{board};0;0;"
    return "{}{}: Illegal play ({})".format(*play.roll, position)
