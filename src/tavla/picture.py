"""The board as coloured text. The two sides differ in shape as well as in colour."""

from rich.text import Text

from tavla.rules.side import Side, facing

_ROWS = 5
MARKS = (Text("O", "bold bright_yellow"), Text("X", "bold bright_cyan"))
_FRAME = "rgb(176,122,66)"


def draw_board(near: Side, far: Side, near_player: int) -> Text:
    """The board from `near`'s side, in its numbering."""

    def cell(point: int, height: int) -> Text:
        count = near[point] or far[facing(point)]
        mark = MARKS[near_player if near[point] else 1 - near_player]
        if count <= height:
            return Text(" . " if height == 0 else "   ", _FRAME)
        if height == _ROWS - 1 and count > _ROWS:
            return Text(f"{count:^3}", mark.style)
        return Text.assemble(" ", mark, " ")

    def row(points: range, height: int) -> Text:
        cells, wall = [cell(point, height) for point in points], Text("|", _FRAME)
        return Text.assemble(wall, *cells[:6], wall, " ", wall, *cells[6:], wall)

    def numbers(points: range) -> Text:
        labels = [f"{point:^3}" if point < 10 else f"{point:>2} " for point in points]
        return Text(f" {''.join(labels[:6])}   {''.join(labels[6:])}", "dim")

    top, bottom = range(13, 25), range(12, 0, -1)
    edge = Text(f"+{'-' * 18}+-+{'-' * 18}+", _FRAME)
    lines = [
        numbers(top),
        edge,
        *(row(top, height) for height in range(_ROWS)),
        Text(f"|{' ' * 18}| |{' ' * 18}|", _FRAME),
        *(row(bottom, height) for height in reversed(range(_ROWS))),
        edge,
        numbers(bottom),
    ]
    return Text("\n").join(lines)
