"""Tables and titles for a notebook, which stores all that it shows. So they are short."""

import html
import itertools
from collections.abc import Iterable, Mapping

from tavla.text.user_text import one_line

Value = str | int | float | bool | None
Row = dict[str, Value]

MOST_ROWS = 10

_LONGEST_NAME = 30
_LONGEST_CELL = 200
_FORMATS = {
    **dict.fromkeys(("equity", "luck"), "+z.3f"),
    **dict.fromkeys(("win", "win_mars", "lose_mars"), ".1%"),
    "pr": ".1f",
    "standard_error": ".4f",
}
# Without these classes, a notebook typesets what stands between two dollar signs.
_NO_MATH = "tex2jax_ignore mathjax_ignore"


def shortened(text: str, most: int = _LONGEST_NAME) -> str:
    """One line of at most so many letters."""
    line = one_line(text)
    return line if len(line) <= most else f"{line[: most - 1]}…"


def counted(count: int, noun: str) -> str:
    """Such as `1 game` and `2,000 games`."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def html_table(caption: str, rows: Iterable[Mapping[str, Value]], count: int) -> str:
    """The first of `count` rows, under their keys. A column without any value is left out."""
    shown = list(itertools.islice(rows, MOST_ROWS))
    keys = [key for key in (shown or [{}])[0] if any(row[key] not in (None, "") for row in shown)]
    sides = {key: _side(row[key] for row in shown) for key in keys}
    head = "".join(f"<th{sides[key]}>{html.escape(key)}</th>" for key in keys)
    body = [
        "".join(f"<td{sides[key]}>{_cell(key, row[key])}</td>" for key in keys) for row in shown
    ]
    if count > len(shown):
        body.append(f'<td colspan="{len(keys)}">and {count - len(shown):,} more</td>')
    lines = "".join(f"<tr>{line}</tr>" for line in body)
    table = f"<table><thead><tr>{head}</tr></thead><tbody>{lines}</tbody></table>" if shown else ""
    return f'<div class="{_NO_MATH}"><p>{html.escape(caption)}</p>{table}</div>'


def _side(values: Iterable[Value]) -> str:
    is_text = any(isinstance(value, str) for value in values)
    return f' style="text-align:{"left" if is_text else "right"}"'


def _cell(key: str, value: Value) -> str:
    if isinstance(value, float):
        return format(value, _FORMATS.get(key, "z.3f"))
    return "" if value is None else html.escape(shortened(str(value), _LONGEST_CELL))
