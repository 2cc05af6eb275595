"""A CSV file with a row for each decision: a review's row, between its file's name and a note."""

from tavla.analysis import rows
from tavla.analysis.exporting.entry import Entry
from tavla.formats.spreadsheet import Separator, csv_file, csv_lines
from tavla.formats.transcript import WESTERN, variant_for
from tavla.text.notebook import Row

COLUMNS = ("file", *rows.COLUMNS, "note")

_OF_THE_PLAY_MADE = ("play", "loss", "helped", "luck", "equity", "win", "win_mars", "lose_mars")


class Sheet:
    """A `Writer`. Only the reasons are in the `language`, so that a program can read the rest."""

    def __init__(self, language: str, separator: Separator) -> None:
        self._language, self._separator = language, separator
        self._lines: dict[int, bytes] = {}

    def add(self, entry: Entry, rank: int) -> None:
        """Add a row."""
        row = _row(entry, self._language)
        self._lines[rank] = csv_lines([map(row.get, COLUMNS)], self._separator)

    def finish(self) -> bytes:
        """The file."""
        lines = (self._lines[rank] for rank in sorted(self._lines))
        return b"".join([csv_file([COLUMNS], self._separator), *lines])

    def seconds_to_hold(self, now: float) -> float:  # noqa: ARG002
        """None."""
        return 0


def _row(entry: Entry, language: str) -> Row:
    if entry.game:
        row = rows.turn_row(entry.game, entry.number, entry.verdict, entry.stakes, language)
    else:
        variant = WESTERN if entry.stakes.is_live else variant_for(entry.rules)
        row = rows.verdict_row(entry.verdict, entry.stakes, language) | {"rules": variant.name}
    unknown = {} if entry.is_played else dict.fromkeys(_OF_THE_PLAY_MADE)
    return row | unknown | {"file": entry.file, "date": entry.day, "note": entry.note}
