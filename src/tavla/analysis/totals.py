"""Each player's totals over many files, in which a match counts once."""

from tavla.analysis.review import FileReview, Tallies, Tally
from tavla.formats.transcript import identity_of


class Totals:
    """Of the files that hold one match, the one with the most turns counts."""

    def __init__(self) -> None:
        self.files = 0
        self._matches: dict[str, tuple[int, list[Tally]]] = {}

    @property
    def matches(self) -> int:
        """How many of the files count."""
        return len(self._matches)

    def add(self, file: FileReview) -> None:
        """Count a file."""
        self.files += 1
        beginning = identity_of(review.game for review in file.games).beginning
        turns = sum(len(review.verdicts) for review in file.games)
        if beginning not in self._matches or turns > self._matches[beginning][0]:
            self._matches[beginning] = turns, Tallies(file.games).players

    def players(self) -> list[Tally]:
        """A tally for each name, those with the most decisions first."""
        sums: dict[str, Tally] = {}
        for tally in (tally for _, players in self._matches.values() for tally in players):
            own = sums.setdefault(tally.name, Tally(tally.name))
            own.decisions += tally.decisions
            own.loss += tally.loss
            own.luck += tally.luck
            own.marks += tally.marks
        return sorted(sums.values(), key=lambda tally: -tally.decisions)
