"""The board as text. The two players' checkers differ in shape, so it needs no colour."""

from tavla.rules.side import Side, facing

LETTERS = "OX"

_ROWS = 5


def board_lines(near: Side, far: Side, near_player: int) -> list[str]:
    """The board from `near`'s side, in its numbering."""

    def cell(point: int, height: int) -> str:
        count = near[point] or far[facing(point)]
        if count <= height:
            return " . " if height == 0 else "   "
        player = near_player if near[point] else 1 - near_player
        is_count = height == _ROWS - 1 and count > _ROWS
        return f"{count if is_count else LETTERS[player]:^3}"

    def row(points: range, height: int) -> str:
        cells = [cell(point, height) for point in points]
        return f"|{''.join(cells[:6])}| |{''.join(cells[6:])}|"

    def numbers(points: range) -> str:
        labels = [f"{point:>2} " for point in points]
        return f" {''.join(labels[:6])}   {''.join(labels[6:])}"

    top, bottom = range(13, 25), range(12, 0, -1)
    edge, gap = f"+{'-' * 18}+-+{'-' * 18}+", f"|{' ' * 18}| |{' ' * 18}|"
    upper, lower = ([row(points, height) for height in range(_ROWS)] for points in (top, bottom))
    return [numbers(top), edge, *upper, gap, *reversed(lower), edge, numbers(bottom)]


def board_text(mover: Side, opponent: Side) -> str:
    """The board with each side's figures. The mover is O, and bears off at the bottom right."""
    lines = map(str.rstrip, board_lines(mover, opponent, 0))
    own, other = (f"pips {s.pips}, bar {s.bar}, off {s.off}" for s in (mover, opponent))
    return "\n".join([f"X: {other}", *lines, f"O: {own}, on roll"])
