"""The files that `tavla analyze` writes: a report, a CSV and an Anki deck."""

import itertools
import os
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from tavla.analysis.exporting.entry import entries_of
from tavla.analysis.exporting.sheet import Sheet
from tavla.analysis.report import report
from tavla.analysis.review import Review
from tavla.analysis.totals import Totals
from tavla.cli.common.output import complain
from tavla.formats.saving import output_file
from tavla.rules.errors import FileError
from tavla.text import message

_NAMES = {"html": "report.html", "csv": "plays.csv", "anki": "deck.apkg"}
_SUFFIXES = {"html": (".html", ".htm"), "csv": (".csv",), "anki": (".apkg",)}


class ReviewFiles:
    """The paths are checked at once, so that a wrong one fails before the long review."""

    def __init__(self, inputs: Sequence[str], language: str, **paths: Path | None) -> None:
        self._paths = {option: path for option, path in paths.items() if path}
        self._language, self._reviews = language, list[tuple[str, Review]]()
        self._ranks = itertools.count()
        taken = [Path(name) for name in inputs]
        for option, path in self._paths.items():
            _check(option, path, taken)
            taken.append(path)
        self._sheet = Sheet(language, ",") if "csv" in self._paths else None
        self._deck = None
        if "anki" in self._paths:
            from tavla.analysis.exporting.deck import Deck  # genanki is slow to load

            self._deck = Deck(language, time.time())

    def add(self, name: str, review: Review) -> None:
        """Add the review of the file with this name."""
        if "html" in self._paths:
            self._reviews.append((name, review))
        for entry in (entry for game in review.games for entry in entries_of(game, name)):
            rank = next(self._ranks)
            if self._sheet:
                self._sheet.add(entry, rank)
            if self._deck is not None and entry.verdict.mark:
                self._deck.add(entry, rank)

    def write(self, totals: Totals) -> None:
        """Write each file, over any that is there."""
        if self._reviews:
            parts = report(self._reviews, totals, self._language)
            self._write("html", (part.encode(errors="replace") for part in parts))
        if self._sheet:
            self._write("csv", [self._sheet.finish()])
        if (deck := self._deck) is not None:
            time.sleep(deck.seconds_to_hold(time.time()))
            self._write("anki", [deck.finish()])
            if not deck:
                complain(f"{self._paths['anki']}: {message('card.none', self._language)}")

    def _write(self, option: str, parts: Iterable[bytes]) -> None:
        with output_file(self._paths[option]) as file:
            file.writelines(parts)


def _check(option: str, path: Path, taken: Sequence[Path]) -> None:
    """Refuse a path that cannot be written, or whose file is not one to lose."""
    try:
        is_foreign = path.exists() and path.suffix.lower() not in _SUFFIXES[option]
        if is_foreign or path.is_dir() or any(_is_same(path, other) for other in taken):
            advice = f"give it a name of its own, like {_NAMES[option]}"
            raise FileError(f"--{option} would overwrite {path}: {advice}")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error


def _is_same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
