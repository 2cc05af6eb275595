"""Writes CSV that Excel reads rightly, and in which it runs nothing."""

import csv
import io
import unicodedata
from collections.abc import Iterable

Cell = str | int | None

_FORMULA_SIGNS = ("=", "+", "-", "@")


def csv_file(rows: Iterable[Iterable[Cell]], separator: str) -> bytes:
    """With a byte-order mark, without which Excel garbles Turkish letters."""
    writer = csv.writer(text := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(_harmless, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _harmless(cell: Cell) -> Cell:
    """Quotes do not keep a spreadsheet from running a formula, but an apostrophe does."""
    if isinstance(cell, str) and unicodedata.normalize("NFKC", cell).startswith(_FORMULA_SIGNS):
        return f"'{cell}"
    return cell
