"""The stored form of the study: its rows, in small documents that change one by one.

| Key | Holds |
|---|---|
| `study/rows/KIND/NAME` | JSON: for each of a kind's tables, its columns' names and then its rows |
| `study/blobs/REVIEW/file`, `study/blobs/REVIEW/NUMBER` | a review's file, and its judged games |
| `study/records/MINE/REVIEW/PLAYER` | its index; MINE is 1 or 0, so one read gets many of hers |
| `study/rows/head` | the latest changes, by which tabs take turns and catch up |

Rows are stored by their columns' names, so a new column that has a default needs no migration.
"""

import json
import zlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from tavla.analysis.course import EXERCISE_PREFIX

ROWS, BLOBS, RECORDS = "study/rows/", "study/blobs/", "study/records/"
HEAD = f"{ROWS}head"

KINDS = {
    "review": {
        "reviews": "id",
        "review_files": "review_id",
        "review_keys": "review_id",
        "review_games": "review_id",
        "review_records": "review_id",
        "outdated_reviews": "review_id",
        "mistakes": "review_id",
    },
    "name": {"own_names": "name"},
    "star": {"stars": "position"},
    "card": {"cards": "decision", "tries": "decision"},
    "collection": {"collections": "id", "collected": "collection_id"},
    "deal": {"deals": "deck"},
}
"""Each kind's tables, with the column that has a document's name."""

DAMAGE = (
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
    *(RecursionError, zlib.error),
)
"""All that the wrong values in a document can raise."""

_LAST_DATE = 2.5e11
_TRIED = ("decision", "tried_at", "was_right")
_CARD = (*_TRIED, "from_book", "stability", "difficulty", "scheduled_at", "due")
_TRY = (*_TRIED, "deck", "day", "is_open")


class Blob(NamedTuple):
    """A column whose values have keys of their own. `key` has other columns' names in braces."""

    column: str
    key: str


BLOB_TABLES = {
    "review_files": Blob("content", BLOBS + "{review_id}/file"),
    "review_games": Blob("packed", BLOBS + "{review_id}/{number}"),
    "review_records": Blob("records", RECORDS + "{was_mine}/{review_id}/{player}"),
}


def split(key: str) -> tuple[str, str]:
    """A document's kind and name."""
    kind, _, name = key.removeprefix(ROWS).partition("/")
    return kind, name


def blob_key(review_id: str, place: object) -> str:
    """The key of a review's game with this number, or of its "file"."""
    return f"{BLOBS}{review_id}/{place}"


def records_key(review_id: str, player: int, *, was_mine: bool) -> str:
    """The key of a player's index in a review."""
    return f"{RECORDS}{was_mine:d}/{review_id}/{player}"


def require_date(seconds: float) -> float:
    """A moment that every calendar can show. Any other is a ValueError."""
    if not -_LAST_DATE < seconds < _LAST_DATE:
        raise ValueError(seconds)
    return seconds


def tables_in(document: str | bytes) -> dict[str, list[list[Any]]]:
    """A document's tables in today's form. Cards once held their tries, as before revision 14."""
    tables: dict[str, list[list[Any]]] = json.loads(document)
    if "deck" not in tables.get("cards", [[]])[0]:
        return tables
    old = [row | {"day": row["scheduled_at"]} for row in _named(*tables["cards"])]
    tried = [row for row in old if row["deck"]]
    kept = [row for row in old if not (row["from_book"] and EXERCISE_PREFIX in row["decision"])]
    return {
        table: [list(columns), *([row[name] for name in columns] for row in rows)]
        for table, columns, rows in (("cards", _CARD, kept), ("tries", _TRY, tried))
    }


def rows_in(document: str | bytes, table: str) -> Iterator[dict[str, Any]]:
    """A document's rows in one table, with values as SQLite has them."""
    return _named(*tables_in(document).get(table, [[]]))


def _named(columns: list[str], *rows: list[Any]) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in rows)
