"""The board as text. The two players' checkers differ in shape, so it needs no colour."""

from typing import Literal, NamedTuple

from tavla.rules.side import Side, facing

LETTERS = "OX"

_ROWS = 5


class Piece(NamedTuple):
    """A part of a line, and what it shows: a player's checker, the frame, or numbers."""

    text: str
    shows: int | Literal["frame", "numbers"]


def board_lines(near: Side, far: Side, near_player: int) -> list[list[Piece]]:
    """The board from `near`'s side, in its numbering."""

    def cell(point: int, height: int) -> Piece:
        count = near[point] or far[facing(point)]
        player = near_player if near[point] else 1 - near_player
        if count <= height:
            return Piece(" . " if height == 0 else "   ", "frame")
        is_count = height == _ROWS - 1 and count > _ROWS
        return Piece(f"{count if is_count else LETTERS[player]:^3}", player)

    def row(points: range, height: int) -> list[Piece]:
        cells, wall = [cell(point, height) for point in points], Piece("|", "frame")
        return [wall, *cells[:6], Piece("| |", "frame"), *cells[6:], wall]

    def numbers(points: range) -> list[Piece]:
        labels = [f"{point:>2} " for point in points]
        return [Piece(f" {''.join(labels[:6])}   {''.join(labels[6:])}", "numbers")]

    top, bottom = range(13, 25), range(12, 0, -1)
    edge = [Piece(f"+{'-' * 18}+-+{'-' * 18}+", "frame")]
    return [
        numbers(top),
        edge,
        *(row(top, height) for height in range(_ROWS)),
        [Piece(f"|{' ' * 18}| |{' ' * 18}|", "frame")],
        *(row(bottom, height) for height in reversed(range(_ROWS))),
        edge,
        numbers(bottom),
    ]


def board_text(mover: Side, opponent: Side) -> str:
    """The board with each side's figures. The mover is O, and bears off at the bottom right."""
    lines = ("".join(text for text, _ in line).rstrip() for line in board_lines(mover, opponent, 0))
    own, other = (f"pips {s.pips}, bar {s.bar}, off {s.off}" for s in (mover, opponent))
    return "\n".join([f"X: {other}", *lines, f"O: {own}, on roll"])
