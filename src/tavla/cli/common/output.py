"""Printing tables and error messages."""

import sys

BAD_INPUT = 2


def printable(text: str) -> str:
    """Text from a file, on one line and without codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def aligned(rows: list[list[str]]) -> str:
    """A table: a label at the left of each row, and figures after it."""
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    return "\n".join(
        "  ".join([label.ljust(first), *map(str.rjust, figures, widths)])
        for label, *figures in rows
    )


def complain(problem: str) -> None:
    """One plain line on standard error."""
    print(f"tavla: {printable(problem)}", file=sys.stderr)
