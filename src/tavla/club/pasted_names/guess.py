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


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """A column's cells that are not empty."""
    return [row.cell(column) for row in rows if row.cell(column)]


def heading_in(rows: Sequence[Row]) -> Row | None:
    """The row that names the columns, by its words or else by standing above numbers."""
    top = [row for row in rows[:_ROWS_ABOVE_A_HEADING] if _may_head(row)]
    best = max(top, key=lambda row: sum(map(cells.is_surely_heading, row.filled)), default=None)
    if best and any(map(cells.is_surely_heading, best.filled)):
        return best
    wide = [row for row in rows if len(row.filled) > 1]
    if len(wide) < 2 or wide[0] not in top:
        return None
    first, *others = wide
    below = (column_of(others, n) for n, cell in enumerate(first.cells) if cell)
    least = 1 if any(map(cells.role_of, first.filled)) else 2
    is_above_data = any(len(one) >= least and not any(map(cells.is_text, one)) for one in below)
    return first if is_above_data or any(cell.endswith("?") for cell in first.cells) else None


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
        return titles | set(takewhile(lambda row: len(row.filled) == 1, rows))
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
    neighbours = (half[0] - 1, half[0] + 1) if last else (half[0] + 1 + len(infix),)
    unknown = [n for n in neighbours if n in texts and not roles.get(n)]
    is_half = not mostly(cells.is_whole_name, texts[half[0]])
    return half + infix + unknown[:1] if is_half else half


def _record(texts: dict[int, list[str]]) -> Layout:
    """One person a row: the first column of text, and the next if that has only half a name."""
    infix = [n for n, column in texts.items() if all(map(cells.is_particle, column))][:1]
    others = [n for n in texts if n not in infix]
    varied = [n for n in others if 3 * len(set(texts[n])) > len(texts[n])]  # not a club, or "yes"
    first, *rest = varied or others
    if not rest or mostly(cells.is_whole_name, texts[first]):
        return Layout([first], turned=mostly(_is_turned, texts[first]))
    if mostly(_is_turned, texts[first]):
        return Layout([first], turned=True)
    before, after = (sum(map(cells.has_particle, texts[n])) for n in (first, rest[0]))
    return Layout([first, *infix, rest[0]], turned=before > after)


def _bare_names(rows: Sequence[Row], texts: dict[int, list[str]], *, is_typed: bool) -> Layout:
    """Rows of nothing but text, which may be several people a line."""
    separate = Layout(list(texts), separate=True)
    if all(mostly(_is_turned, column) for column in texts.values()):
        return Layout(separate.columns, separate=True, turned=True)
    parts = [column for column in texts.values() if not all(map(cells.is_particle, column))]
    are_whole = [mostly(cells.is_whole_name, column) for column in parts]
    has_particles = len(parts) < len(texts) or any(map(cells.has_particle, parts[0]))
    is_regular = len(rows) > 1 and mostly(lambda row: len(row.filled) > 1, rows)
    if len(parts) < 2 or all(are_whole) or not (is_regular or has_particles):
        return separate
    if not is_typed:
        return _record(texts)
    longest = max(sum(not cells.is_particle(cell) for cell in row.filled) for row in rows)
    if longest > 2 or are_whole[0]:
        return separate
    return Layout(separate.columns, turned=not any(map(cells.has_particle, parts[1])))
