"""Guesses which rows and columns hold names. The organiser sees the guess, and can change it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TypeVar

from tavla.club.pasted_names import cells, headings
from tavla.club.pasted_names.headings import Role
from tavla.club.pasted_names.rows import Row, Sheet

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


def heading_in(sheet: Sheet) -> Row | None:
    """The row that names the columns, by its words or else by standing above numbers."""
    rows = sheet.rows
    wide = [row for row in rows if len(row.filled) > 1]
    top = [row for row in rows[:-1][:_ROWS_ABOVE_A_HEADING] if _may_head(row, rows)]
    best = max(top, key=lambda row: _heading_words(row, rows), default=None)
    if best and _heading_words(best, rows) > 1:
        return best
    # On less than that, only the first row is taken, since all above a heading is left out.
    if len(wide) < 2 or wide[0] not in top:
        return None
    first, *others = wide
    columns = [(cell, column_of(others, n)) for n, cell in enumerate(first.cells) if cell]
    if any(_is_one_of(cell, below) for cell, below in columns):
        return None
    is_known = _heading_words(first, rows) and not (sheet.is_typed and len(columns) > 2)
    is_above_data = any(
        len(below) > 1 and not any(map(cells.is_text, below)) and not cells.is_mark(cell)
        for cell, below in columns
    )
    asks = any(map(headings.is_question, first.cells))
    return first if is_known or is_above_data or asks else None


def _is_one_of(cell: str, column: list[str]) -> bool:
    """Whether it is a whole name like those below it."""
    is_name = cells.looks_like_whole_name(cell) and not headings.role_of(cell)
    return is_name and mostly(cells.is_whole_name, column)


def _heading_words(row: Row, rows: Sequence[Row]) -> int:
    """How many of its cells name a column. One that comes again, such as "paid", is a value."""
    others = [other for other in rows[: 2 * _ROWS_ABOVE_A_HEADING] if other.cells != row.cells]
    own = [cell for n, cell in enumerate(row.cells) if cell not in column_of(others, n)]
    if not any(map(headings.is_surely_heading, own)):
        return 0
    return sum(bool(headings.role_of(cell)) for cell in own)


def _may_head(row: Row, rows: Sequence[Row]) -> bool:
    """It has only words, and no row of words above it is as wide."""
    has_data = any(not cells.is_text(cell) and cell != "#" for cell in row.filled)
    above = (other for other in rows[: rows.index(row)] if not _has_data(other))
    return not has_data and len(row.filled) > max((len(one.filled) for one in above), default=1)


def titles_in(rows: Sequence[Row], heading: Row | None) -> set[Row]:
    """The rows that stand above the list, and the captions within it."""
    titles = {row for row in rows if _is_caption(row)}
    if heading:
        return titles | set(rows[: rows.index(heading)])
    numbered = [row for row in rows if cells.is_numbered(row.filled[0])]
    above = list(takewhile(lambda row: row not in numbered[:1], rows))
    if len(numbered) > 1 and (len(above) < len(numbered) or _may_be_title(rows[0])):
        return titles | {row for row in above if not _is_name(row)}
    if mostly(lambda row: len(row.filled) > 2, rows) and mostly(_has_data, rows):
        above = list(takewhile(lambda row: len(row.filled) == 1 or _may_be_title(row), rows))
        return titles | {row for row in above if not _is_name(row)}
    top = list(takewhile(lambda row: row in titles or _may_be_title(row), rows))
    return titles | set(top if len(top) < len(rows) else [])


def lone_heading_in(rows: Sequence[Row]) -> Row | None:
    """The heading of a single column. Anywhere but at the top, such a word is somebody's name."""
    if len(rows) < 2 or len(rows[0].filled) > 1:
        return None
    (cell,) = rows[0].filled
    is_heading = headings.is_surely_heading(cell) and headings.role_of(cell) != Role.OTHER
    return rows[0] if is_heading else None


def _is_caption(row: Row) -> bool:
    """Whether it announces or sums up the names around it."""
    first, *others = row.filled
    text = cells.without_ornaments(first)
    announces = text.endswith(":") or text.lower().startswith("sep=") or first.startswith("```")
    is_total = headings.is_total(text) and any(map(str.isdigit, "".join([text, *others])))
    return is_total or (announces and not any(map(cells.is_text, others)))


def _may_be_title(row: Row) -> bool:
    first, *others = row.filled
    return headings.may_be_title(cells.without_ornaments(first)) and len(others) < 2


def _is_name(row: Row) -> bool:
    first, *others = row.filled
    has_only_contacts = all(map(cells.has_contact, others))
    return has_only_contacts and cells.looks_like_name(first)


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
    roles = dict(enumerate(map(headings.role_of, heading.cells))) if heading else {}
    named = _by_heading(texts, roles)
    if heading and len(named) == 1:
        alike = [n for n in texts if heading.cell(n) == heading.cell(named[0])]
        if len(alike) > 1:  # lists side by side
            return Layout(alike, separate=True)
    unnamed = {n: column for n, column in texts.items() if roles.get(n) != Role.OTHER}
    if len(wide) > 1:
        unnamed = {n: column for n, column in unnamed.items() if not _are_marks(column)}
    if named or len(unnamed) < 2:
        columns = named or list(unnamed or texts or found)[:1]
        has_commas = len(columns) == 1 and mostly(_is_turned, texts.get(columns[0], []))
        return Layout(columns, turned=has_commas)
    if not heading and all(map(_are_people, unnamed.values())):
        return _separate(unnamed)
    if heading or len(unnamed) < len(found):
        return _one_a_row(unnamed)
    return _bare_names(rows, texts, is_typed=is_typed)


def _are_people(column: list[str]) -> bool:
    """Whether all are whole names, and none comes again as a club's would."""
    return len(set(column)) == len(column) and all(map(cells.looks_like_whole_name, column))


def _are_marks(column: list[str]) -> bool:
    return len(column) > 1 and all(map(cells.is_mark, column)) and not _are_particles(column)


def _are_particles(column: list[str]) -> bool:
    return all(cells.is_particle(cell.lower()) for cell in column)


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
    infix = infix or [n for n in texts if not roles.get(n) and _are_particles(texts[n])][:1]
    if whole and last and not _are_whole_names(texts[whole[0]]):
        name = name or whole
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


def _one_a_row(texts: dict[int, list[str]]) -> Layout:
    """One person a row: the first column of text, and the next if that has only half a name."""
    infix = [n for n, column in texts.items() if _are_particles(column)][:1]
    others = [n for n in texts if n not in infix]
    varied = [n for n in others if 3 * len(set(texts[n])) >= len(texts[n])]  # not a club or a town
    first, *rest = varied or others
    has_commas = mostly(_is_turned, texts[first])
    if has_commas or not rest or _are_whole_names(texts[first]):
        return Layout([first], turned=has_commas)
    before, after = (sum(map(cells.has_particle, texts[n])) for n in (first, rest[0]))
    return Layout([first, *infix, rest[0]], turned=before > after)


def _separate(texts: dict[int, list[str]]) -> Layout:
    """Several people a row."""
    turned = all(mostly(_is_turned, column) for column in texts.values())
    return Layout(list(texts), separate=True, turned=turned)


def _bare_names(rows: Sequence[Row], texts: dict[int, list[str]], *, is_typed: bool) -> Layout:
    """Rows of nothing but text, which may be several people a line."""
    if (separate := _separate(texts)).turned:
        return separate
    parts = [column for column in texts.values() if not all(map(cells.is_particle, column))]
    are_whole = all(mostly(cells.is_whole_name, column) for column in parts)
    has_particles = len(parts) < len(texts) or any(map(cells.has_particle, parts[0]))
    is_regular = len(rows) > 1 and mostly(lambda row: len(row.filled) > 1, rows)
    if len(parts) < 2 or are_whole or not (is_regular or has_particles):
        return separate
    if not is_typed:
        return _one_a_row(texts)
    longest = max(sum(not cells.is_particle(cell) for cell in row.filled) for row in rows)
    runs_on = mostly(lambda row: not row.cells[-1], rows[:-1])  # a comma ends each line
    if longest > 2 or runs_on or not mostly(lambda cell: not cells.is_whole_name(cell), parts[0]):
        return separate
    return Layout(separate.columns, turned=not any(map(cells.has_particle, parts[1])))
