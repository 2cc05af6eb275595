"""Printing tables and error messages."""

import sys

from tavla.text.user_text import printable

READ_IN_PART = 1
BAD_INPUT = 2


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
