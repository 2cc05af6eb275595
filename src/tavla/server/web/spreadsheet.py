"""Writes CSV that Excel reads rightly, and in which it runs nothing."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import Literal

Cell = str | float | None
Separator = Literal[",", ";"]
"""Excel expects a semicolon where the decimal mark is a comma."""

_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_file(rows: Iterable[Iterable[Cell]], separator: Separator) -> bytes:
    """The file, with a byte-order mark, without which Excel garbles Turkish letters."""
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_written(cell, separator) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _written(cell: Cell, separator: Separator) -> Cell:
    if isinstance(cell, float) and separator == ";":
        return str(cell).replace(".", ",")
    # Quotes do not keep a spreadsheet from running a formula, but an apostrophe does.
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    return cell
