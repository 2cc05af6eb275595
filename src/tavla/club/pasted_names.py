"""Reads a list of names as people paste it. The page shows the result before it is used."""

import csv
import re

from tavla.club.names import name_key
from tavla.text.user_text import without_codes

_MARKER = re.compile(r"^(?:#?\d{1,3}(?:\s*[.):–-]\s*|\s+)|[-–*•·]\s+)(?=\S)")
_NEXT_NUMBER = re.compile(r"\s+(?=\d{1,3}[.)]\s)")
_NO_NAME = re.compile(r"[\d\W]*|\S+@\S+\.\S+")  # a number, a telephone, a date or an e-mail address
_NAME_HEADINGS = frozenset(
    map(
        name_key,
        [
            *("name", "names", "full name", "first name", "last name", "surname", "player"),
            *("ad", "adı", "soyad", "soyadı", "ad soyad", "adı soyadı", "isim", "oyuncu"),
            *("naam", "namen", "voornaam", "tussenvoegsel", "achternaam", "speler"),
        ],
    )
)
_ROWS_OF_A_TABLE = 3


def read_names(text: str) -> list[str]:
    """The names in lines, in a numbered list, between commas, or in a spreadsheet's rows."""
    lines = without_codes(text).replace("\ufeff", "").splitlines()
    lines = [line for line in lines if not line.rstrip().endswith(":")]  # or it is a title
    is_spreadsheet = any("\t" in line.strip() for line in lines)
    heading = next((line for line in lines if _name_columns(_cells(line))), "")
    separator = "\t" if is_spreadsheet else _separator(heading)
    rows: list[list[str]] = []
    for line in lines:
        cells = _cells(line)
        # Names that are typed under a table each get a row, so that none is taken for a column.
        rows += [[cell] for cell in cells] if separator and separator not in line else [cells]
    for number, row in enumerate(rows):
        if columns := _name_columns(row):
            return _cleaned([_name_in(own, columns) for own in rows[number + 1 :]])
    rows = [found for row in rows if (found := _cleaned(row))]
    is_table = len(rows) > 1 and is_spreadsheet
    if is_table or (len(rows) >= _ROWS_OF_A_TABLE and {len(row) for row in rows} == {2}):
        # The second column is a surname, unless the first has whole names.
        is_whole = 2 * sum(" " in row[0] for row in rows) > len(rows)
        return [row[0] if is_whole else " ".join(row[:2]) for row in rows]
    return [name for row in rows for name in row]


def _name_in(row: list[str], columns: list[int]) -> str:
    return row[0] if len(row) == 1 else " ".join(row[n] for n in columns if n < len(row))


def _name_columns(row: list[str]) -> list[int]:
    return [n for n, cell in enumerate(row) if name_key(cell) in _NAME_HEADINGS]


def _separator(line: str) -> str | None:
    return next((sign for sign in "\t;," if sign in line), None)


def _cells(line: str) -> list[str]:
    if separator := _separator(line):
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    return _NEXT_NUMBER.split(line)


def _cleaned(cells: list[str]) -> list[str]:
    names = (" ".join(cell.split()).strip('"') for cell in cells)
    return [_MARKER.sub("", name) for name in names if not _NO_NAME.fullmatch(name)]
