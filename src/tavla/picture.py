"""The text board in colour."""

from rich.text import Text

from tavla.rules.side import Side
from tavla.rules.text_board import LETTERS, board_lines

_STYLES = {
    0: "bold bright_yellow",
    1: "bold bright_cyan",
    "frame": "rgb(176,122,66)",
    "numbers": "dim",
}
MARKS = tuple(Text(letter, _STYLES[player]) for player, letter in enumerate(LETTERS))


def draw_board(near: Side, far: Side, near_player: int) -> Text:
    """The board from `near`'s side, in its numbering."""
    return Text("\n").join(
        Text.assemble(*((text, _STYLES[shows]) for text, shows in line))
        for line in board_lines(near, far, near_player)
    )
