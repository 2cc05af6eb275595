"""Writes CSV that Excel reads rightly, and in which it runs nothing."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

Cell = str | float | None
Separator = Literal[",", ";"]
"""Excel expects a semicolon where the decimal mark is a comma."""

_FORMULA_SIGNS = ("=", "+", "-", "@")
_LIKE_A_DATE = re.compile(r"\d\d?([-/]\d\d?){1,2}")


def csv_file(rows: Iterable[Iterable[Cell]], separator: Separator) -> bytes:
    """The file, with a byte-order mark, without which Excel garbles Turkish letters."""
    return codecs.BOM_UTF8 + csv_lines(rows, separator)


def csv_lines(rows: Iterable[Iterable[Cell]], separator: Separator) -> bytes:
    """More rows for such a file."""
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, separator) for cell in row] for row in rows)
    return text.getvalue().encode(errors="replace")  # a file's name need not be Unicode


def _written(cell: Cell, separator: Separator) -> Cell:
    if isinstance(cell, float) and separator == ";":
        return str(cell).replace(".", ",")
    if not isinstance(cell, str):
        return cell
    # Quotes do not keep a spreadsheet from running a formula, but an apostrophe does.
    if unicodedata.normalize("NFKC", cell).lstrip().startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    # The play 8/5 would be a day in May or August. LibreOffice skips a space, but not a tab.
    return f"\t{cell}" if _LIKE_A_DATE.fullmatch(cell) else cell
