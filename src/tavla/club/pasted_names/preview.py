"""What becomes of each row, by the guess and the organiser's choices."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from tavla.club.entrant_names import LONGEST_NAME, member_key
from tavla.club.names import checked_name
from tavla.club.pasted_names import cells, guess, headings
from tavla.club.pasted_names.guess import Layout
from tavla.club.pasted_names.rows import MAX_LINES, Row, read_sheet, require_at_most
from tavla.rules.errors import TavlaError

Omission = Literal["heading", "title", "struck", "no_name", "chosen"]
Fault = Literal["doubled", "taken", "long", "reserved", "characters"]
Doubt = Literal["garbled", "contact", "several"]

_FAULTS: dict[str | None, Fault] = {"name_long": "long", "name_reserved": "reserved"}


@dataclass(frozen=True)
class ListChoices:
    """What the organiser has ticked; None keeps the guess. `rows` takes rows in or out, by key."""

    columns: list[int] | None = None
    separate: bool | None = None
    turned: bool | None = None
    rows: Mapping[str, bool] = field(default_factory=dict)


@dataclass(frozen=True)
class ListRow:
    """`used` are the columns from which its names come. `key` outlasts changes to other rows."""

    key: str
    line: int
    cells: tuple[str, ...]
    used: list[int]
    left_out: Omission | None


@dataclass(frozen=True)
class ListName:
    """A name from the row at the index `row`. One with a `fault` is left out."""

    name: str
    row: int
    fault: Fault | None
    doubt: Doubt | None


@dataclass(frozen=True)
class ListPreview:
    """A plain list has no `layout`. `heading` is the index of the row that is, or may be, one."""

    rows: list[ListRow]
    names: list[ListName]
    layout: Layout | None
    heading: int | None
    longest: int


def preview(text: str, choices: ListChoices, taken: Iterable[str] = ()) -> ListPreview:
    """Read a list. `taken` are the names that are there already."""
    sheet = read_sheet(text)
    rows = sheet.rows
    keys = list(_keys(rows))
    heading = guess.heading_in(sheet)
    omissions = list(_omissions(rows, heading))
    # The guess goes by the text alone, so that a press on one row changes no other.
    body = [row for row, omission in zip(rows, omissions, strict=True) if not omission]
    guessed = guess.layout_of(body, heading, is_typed=sheet.is_typed)
    is_table = bool(heading) or guessed.turned or any(len(row.filled) > 1 for row in body)
    layout = _chosen(guessed, choices, heading) if is_table else None
    top = heading or next((row for row in body if is_table and len(row.cells) > 1), None)
    text_columns = {n for row in body for n, cell in enumerate(row.cells) if cells.is_text(cell)}

    listed, found = [], []
    for index, (row, key, omission) in enumerate(zip(rows, keys, omissions, strict=True)):
        wanted, used = choices.rows.get(key), []
        if wanted is False:
            omission = omission or ("heading" if row is top else "chosen")
        elif wanted or not omission:
            used = _used(row, layout, text_columns, is_wanted=bool(wanted))
            names = _names(row, used, layout, by_words=not guessed.turned)
            found += [(index, name) for name in names]
            omission = None if names else "no_name"
        listed.append(ListRow(key, row.line, row.cells, used, omission))
    require_at_most(len(found), MAX_LINES)
    judged = list(_judged(found, {member_key(name) for name in taken}))
    return ListPreview(listed, judged, layout, rows.index(top) if top else None, LONGEST_NAME)


def _keys(rows: Sequence[Row]) -> Iterator[str]:
    seen = Counter[int]()
    for row in rows:
        digest = zlib.crc32("\t".join(row.filled).encode())
        seen[digest] += 1
        yield f"{digest:x}.{seen[digest]}"


def _omissions(rows: Sequence[Row], heading: Row | None) -> Iterator[Omission | None]:
    """Why the guess leaves each row out, if it does."""
    titles = guess.titles_in(rows, heading)
    lone = None if heading else guess.lone_heading_in([row for row in rows if row not in titles])
    for row in rows:
        if row is lone or (heading and row.filled == heading.filled):  # also where it is repeated
            yield "heading"
        elif row in titles:
            yield "title"
        else:
            yield "struck" if len(row.filled) == 1 and cells.is_struck(row.filled[0]) else None


def _chosen(guessed: Layout, choices: ListChoices, heading: Row | None) -> Layout:
    """The layout, with its columns in the order of a name's parts where the heading gives that."""
    columns = sorted(set(guessed.columns if choices.columns is None else choices.columns))
    roles = {n: headings.role_of(heading.cell(n)) if heading else None for n in columns}
    if sum(map(bool, roles.values())) > 1:
        columns.sort(key=lambda n: roles[n] or headings.Role.INFIX)
    return Layout(
        columns,
        guessed.separate if choices.separate is None else choices.separate,
        guessed.turned if choices.turned is None else choices.turned,
    )


def _used(row: Row, layout: Layout | None, text_columns: set[int], *, is_wanted: bool) -> list[int]:
    """The columns of a row's names. A row that he has taken in always gives one."""
    filled = [n for n, cell in enumerate(row.cells) if cell]
    texts = [n for n in filled if cells.is_text(row.cells[n])]
    if not layout or (len(row.cells) == 1 and not layout.separate):  # typed under a table
        used = texts
    else:
        # A number among names has slipped there, but he may tick a column of numbers.
        used = [n for n in layout.columns if n in (texts if n in text_columns else filled)]
    return used or ((texts or filled)[:1] if is_wanted else [])


def _names(row: Row, used: list[int], layout: Layout | None, *, by_words: bool) -> list[str]:
    """With `by_words`, turning also finds the surname in a cell that has no comma."""
    parts = [_part(row.cells[n]) for n in used]
    if not layout or not parts:
        return parts
    if layout.turned and by_words and (layout.separate or len(layout.columns) == 1):
        parts = [cells.with_comma(part) for part in parts]
    if not layout.separate and (len(row.cells) > 1 or layout.turned):
        return [_joined(parts, turned=layout.turned)]
    if layout.turned:
        return [_joined([part], turned=True) for part in parts]
    return [_part(name) for part in parts for name in cells.split_names(part) or [part]]


def _part(cell: str) -> str:
    return (cells.is_text(cell) and cells.without_ornaments(cell)) or cell


def _joined(parts: list[str], *, turned: bool) -> str:
    """One name. "Wit, Jan" is two parts, and a lone tussenvoegsel goes before the surname."""
    pieces = [piece.strip() for part in parts for piece in part.split(",") if piece.strip()]
    if turned:
        pieces = [half for piece in pieces for half in cells.split_off_particle(piece)]
    particles = [piece for piece in pieces if cells.is_particle(piece)]
    if not turned and len(pieces) - len(particles) > len(parts):
        return " ".join(parts)  # the comma stays, since it may stand between two people
    others = [piece for piece in pieces if piece not in particles][:: -1 if turned else 1]
    return " ".join([*others[:-1], *particles, *others[-1:]])


def _judged(found: list[tuple[int, str]], taken: set[str]) -> Iterator[ListName]:
    seen: set[str] = set()
    for row, name in found:
        fault: Fault | None
        try:
            name = checked_name(name, LONGEST_NAME)
        except TavlaError as error:
            fault = _FAULTS.get(error.code, "characters")
        else:
            key = member_key(name)
            fault = "taken" if key in taken else "doubled" if key in seen else None
            seen.add(key)
        yield ListName(name, row, fault, None if fault else _doubt(name))


def _doubt(name: str) -> Doubt | None:
    if cells.is_garbled(name):
        return "garbled"
    if cells.has_contact(name):
        return "contact"
    return "several" if len(cells.split_names(name)) > 1 else None
