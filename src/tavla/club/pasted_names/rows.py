"""Cuts a text into rows of cells. Only lines with nothing to see are dropped."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass

from tavla.club.names import without_invisibles
from tavla.club.pasted_names.cells import looks_like_whole_name
from tavla.rules.errors import TavlaError
from tavla.text.user_text import one_line, without_codes

MAX_LINES = 2000
MAX_COLUMNS = 300
MAX_CELLS = 20_000

_SEPARATORS = "\t;,|"  # of two that fit as well, the first is taken
_LINES_OF_A_ROW = 30  # a quote that is still open after these was never meant to be closed
_LINE_END = re.compile("\r\n|[\r\n\v\f\u2028\u2029]")
_MISREAD_BYTE = re.compile("[\x80-\x9f]")
_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)  # Excel's first line
_NUMBER = re.compile(r"(?<!\S)(?=\d{1,3}[.)] ?[^\W\d])")
_GAP = re.compile(r" {2,}| (?:[&+/\u2013-]|and|ve|en) | (?=@)")
_CONTACT = re.compile(r":? (\(?\+?\d[\d ()./-]{7,20}\d\)?|\S{1,64}@\S{1,64}\.\S{2,20})$")


@dataclass(frozen=True)
class Row:
    """A line's cells, with single spaces. `line` counts from 0."""

    line: int
    cells: tuple[str, ...]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]

    def cell(self, column: int) -> str:
        """A short row is empty in the later columns."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """`is_typed` says that a space follows the commas, as from a person and not a program."""

    rows: list[Row]
    is_typed: bool


def read_sheet(text: str) -> Sheet:
    """The rows of a plain list, of a CSV file, or of cells copied from a spreadsheet."""
    text = _MISREAD_BYTE.sub("\ufffd", without_invisibles(without_codes(text)))
    lines = _LINE_END.split(text.rstrip("\r\n"))
    require_at_most(len(lines), MAX_LINES)
    separator = _separator(lines)
    records = [(line, cells) for line, cells, _ in _records(lines, separator)]
    if all(len(cells) < 2 for _, cells in records):
        records = [(line, _side_by_side("".join(cells))) for line, cells in records]
    rows = [row for line, cells in records for row in _rows(line, cells)]
    require_at_most(max((len(row.cells) for row in rows), default=0), MAX_COLUMNS)
    require_at_most(sum(len(row.cells) for row in rows), MAX_CELLS)
    is_typed = separator in ",;" and 2 * text.count(f"{separator} ") >= text.count(separator)
    return Sheet(rows, is_typed)


def require_at_most(count: int, most: int) -> None:
    """Refuse what is far more than any club's list."""
    if count > most:
        raise TavlaError.of("name_list_long")


def _separator(lines: list[str]) -> str:
    """The sign that divides the most rows. Tabs are seldom typed, so they count double."""
    if declared := _DECLARED.fullmatch(lines[0]):
        return declared[1] if declared[1] in f"{_SEPARATORS}:" else _SEPARATORS[0]

    def divided(sign: str) -> int:
        rows = sum(is_sound and len(cells) > 1 for _, cells, is_sound in _records(lines, sign))
        return 2 * rows if sign == "\t" else rows

    return max(_SEPARATORS, key=divided)


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str], bool]]:
    """Each record's first line, its cells, and whether its quotes are those of CSV.

    A stray quote, as around a nickname, stays in its cell and swallows no other line.
    """
    start = 0
    while start < len(lines):
        ahead = (f"{line}\n" for line in lines[start : start + _LINES_OF_A_ROW])
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, count, is_sound = next(reader), reader.line_num, True
        except csv.Error:
            cells, count, is_sound = lines[start].split(separator), 1, False
        yield start, cells, is_sound
        start += count


def _side_by_side(text: str) -> list[str]:
    """The whole names in a line that has only those, with a gap, a dash or "and" between them."""
    pieces = _GAP.split(text.strip())
    is_split = len(pieces) > 1 and "\n" not in text and all(map(looks_like_whole_name, pieces))
    return pieces if is_split else [text]


def _rows(line: int, cells: list[str]) -> Iterator[Row]:
    """A record as a row. One without separators may hold a whole list, or a name and a number."""
    if len(cells) > 1:
        if any(tidy := tuple(map(_tidy, cells))):
            yield Row(line, tidy)
        return
    for number, text in enumerate("".join(cells).split("\n"), line):
        items = _NUMBER.split(text)
        for item in filter(None, map(_tidy, items if len(items) > 2 else [text])):
            yield Row(number, tuple(filter(None, _CONTACT.split(item))))


def _tidy(cell: str) -> str:
    """One line. Lines of several words each may be several names, so a comma stays between them."""
    lines = [words for line in cell.split("\n") if (words := one_line(line).split())]
    joint = ", " if all(len(words) > 1 for words in lines) else " "
    tidy = joint.join(" ".join(words).rstrip(",") for words in lines)
    is_quoted = tidy.count('"') == 2 and tidy[0] == tidy[-1] == '"'
    return tidy[1:-1].strip() if is_quoted else tidy
