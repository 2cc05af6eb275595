"""Guesses which rows and columns hold names. The organiser sees the guess, and can change it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeVar

from tavla.club.pasted_names import cells
from tavla.club.pasted_names.cells import Role
from tavla.club.pasted_names.rows import Row

_Item = TypeVar("_Item")
_ROWS_ABOVE_A_HEADING = 10


@dataclass(frozen=True)
class Layout:
    """With `separate`, each cell is a name. Otherwise a row's cells are the parts of one."""

    columns: list[int]
    separate: bool = False
    turned: bool = False


def mostly(holds: Callable[[_Item], object], items: Iterable[_Item]) -> bool:
    """Whether it holds for more than half of those that are not empty."""
    answers = [bool(holds(item)) for item in items if item]
    return 2 * sum(answers) > len(answers)


def _are_whole_names(column: list[str]) -> bool:
    """Nearly all must be, since many first names have two words too."""
    return 4 * sum(map(cells.is_whole_name, column)) > 3 * len(column)


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """A column's cells that are not empty."""
    return [row.cell(column) for row in rows if row.cell(column)]


def heading_in(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns, by its words or else by standing above numbers."""
    wide = [row for row in rows if len(row.filled) > 1]
    top = [row for row in rows[:_ROWS_ABOVE_A_HEADING] if _may_head(row)]
    best = max(top, key=lambda row: _heading_words(row, rows), default=None)
    # Further down one known word is too little, since all that stands above would be a title.
    if best and _heading_words(best, rows) >= (1 if best is wide[0] else 2):
        return best
    if len(wide) < 2 or wide[0] not in top:
        return None
    first, *others = wide
    below = (column_of(others, n) for n, cell in enumerate(first.cells) if cell)
    is_above_data = any(len(one) > 1 and not any(map(cells.is_text, one)) for one in below)
    return first if is_above_data or any(map(cells.is_question, first.cells)) else None


def _heading_words(row: Row, rows: Sequence[Row]) -> int:
    """How many of its cells name a column. One that comes again, such as "paid", is a value."""
    others = [other for other in rows[: 2 * _ROWS_ABOVE_A_HEADING] if other.cells != row.cells]
    own = [cell for n, cell in enumerate(row.cells) if cell not in column_of(others, n)]
    return sum(bool(cells.role_of(cell)) for cell in own) * any(map(cells.is_surely_heading, own))


def _may_head(row: Row) -> bool:
    has_data = any(not cells.is_text(cell) and cell != "#" for cell in row.filled)
    return len(row.filled) > 1 and not has_data


def titles_in(rows: Sequence[Row], heading: Row | None) -> set[Row]:
    """The rows that stand above the list, and the captions within it."""
    titles = {row for row in rows if _is_caption(row)}
    if heading:
        return titles | set(rows[: rows.index(heading)])
    numbered = [row for row in rows if cells.is_numbered(row.filled[0])]
    above = list(takewhile(lambda row: row not in numbered[:1], rows))
    if len(numbered) > 1 and (len(above) < len(numbered) or _may_be_title(rows[0])):
        return titles | set(above)
    if mostly(lambda row: len(row.filled) > 2, rows) and mostly(_has_data, rows):
        return titles | set(takewhile(lambda row: row in titles or len(row.filled) == 1, rows))
    top = list(takewhile(lambda row: row in titles or _may_be_title(row), rows))
    return titles | set(top if len(top) < len(rows) else [])


def _is_caption(row: Row) -> bool:
    first, *others = row.filled
    return cells.is_caption(first) and not any(map(cells.is_text, others))


def _may_be_title(row: Row) -> bool:
    first, *others = row.filled
    return cells.may_be_title(first) and cells.is_text(first) and len(others) < 2


def _has_data(row: Row) -> bool:
    return not all(map(cells.is_text, row.filled))


def layout_of(rows: Sequence[Row], heading: Row | None, *, is_typed: bool) -> Layout:
    """How the names stand in the rows under the heading."""
    wide = [row for row in rows if len(row.cells) > 1] or rows
    width = max((len(row.cells) for row in wide), default=0)
    found = {n: column for n in range(width) if (column := column_of(wide, n))}
    texts = {
        n: [cells.without_ornaments(cell) for cell in column]
        for n, column in found.items()
        if mostly(cells.is_text, column)
    }
    roles = dict(enumerate(map(cells.role_of, heading.cells))) if heading else {}
    named = _by_heading(texts, roles)
    if heading and len(named) == 1:
        alike = [n for n in texts if heading.cell(n) == heading.cell(named[0])]
        if len(alike) > 1:  # lists side by side
            return Layout(alike, separate=True)
    unnamed = {n: column for n, column in texts.items() if roles.get(n) != Role.OTHER}
    if named or len(unnamed) < 2:
        columns = named or list(unnamed or texts or found)[:1]
        has_commas = len(columns) == 1 and mostly(_is_turned, texts.get(columns[0], []))
        return Layout(columns, turned=has_commas)
    if heading or len(texts) < len(found):
        return _record(unnamed)
    return _bare_names(rows, texts, is_typed=is_typed)


def _is_turned(cell: str) -> bool:
    """As "de Wit, Jan" is."""
    surname, comma, _ = cell.partition(",")
    return bool(comma) and not cells.is_whole_name(surname)


def _by_heading(texts: dict[int, list[str]], roles: dict[int, Role | None]) -> list[int]:
    """The columns that the heading calls names. Half a name takes an unknown neighbour along."""
    first, name, whole, infix, last = (
        [n for n in texts if roles.get(n) == role][:1]
        for role in (Role.FIRST, Role.NAME, Role.WHOLE, Role.INFIX, Role.LAST)
    )
    if first and last:
        return first + infix + last
    if whole and not (name and last):
        return whole
    if name and (first or last):
        return (first + infix + name) if first else (name + infix + last)
    if not (half := name or first or last):
        return []
    neighbours = [min(half + infix) - 1] * len(last) + [max(half + infix) + 1]
    unknown = [n for n in neighbours if n in texts and not roles.get(n)]
    return half if _are_whole_names(texts[half[0]]) else half + infix + unknown[:1]


def _record(texts: dict[int, list[str]]) -> Layout:
    """One person a row: the first column of text, and the next if that has only half a name."""
    infix = [n for n, column in texts.items() if all(map(cells.is_particle, column))][:1]
    others = [n for n in texts if n not in infix]
    varied = [n for n in others if 3 * len(set(texts[n])) > len(texts[n])]  # not a club, or "yes"
    first, *rest = varied or others
    has_commas = mostly(_is_turned, texts[first])
    if has_commas or not rest or _are_whole_names(texts[first]):
        return Layout([first], turned=has_commas)
    before, after = (sum(map(cells.has_particle, texts[n])) for n in (first, rest[0]))
    return Layout([first, *infix, rest[0]], turned=before > after)


def _bare_names(rows: Sequence[Row], texts: dict[int, list[str]], *, is_typed: bool) -> Layout:
    """Rows of nothing but text, which may be several people a line."""
    separate = Layout(list(texts), separate=True)
    if all(mostly(_is_turned, column) for column in texts.values()):
        return Layout(separate.columns, separate=True, turned=True)
    parts = [column for column in texts.values() if not all(map(cells.is_particle, column))]
    are_whole = all(mostly(cells.is_whole_name, column) for column in parts)
    has_particles = len(parts) < len(texts) or any(map(cells.has_particle, parts[0]))
    is_regular = len(rows) > 1 and mostly(lambda row: len(row.filled) > 1, rows)
    if len(parts) < 2 or are_whole or not (is_regular or has_particles):
        return separate
    if not is_typed:
        return _record(texts)
    longest = max(sum(not cells.is_particle(cell) for cell in row.filled) for row in rows)
    if longest > 2 or not mostly(lambda cell: not cells.is_whole_name(cell), parts[0]):
        return separate
    return Layout(separate.columns, turned=not any(map(cells.has_particle, parts[1])))
