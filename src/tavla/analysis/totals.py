"""Each player's totals over many files, in which a match counts once."""

from tavla.analysis.overlap import match_keys, without_overlap
from tavla.analysis.review import Review, Tally


class Totals:
    """Of the files that hold one match, the longest counts, or else that with most help."""

    def __init__(self) -> None:
        self._files: list[tuple[tuple[int, int], list[str], list[Tally]]] = []

    @property
    def files(self) -> int:
        """How many were added."""
        return len(self._files)

    @property
    def matches(self) -> int:
        """How many of the files count."""
        return len(self._counted())

    def add(self, file: Review) -> None:
        """Count a file."""
        games = [review.game for review in file.games]
        helped = [turn.helped for game in games for turn in game.turns]
        keys = list(match_keys(games, file.problems))
        self._files.append(((len(helped), sum(helped)), keys, file.players))

    def players(self) -> list[Tally]:
        """A tally for each name, those with the most decisions first."""
        sums: dict[str, Tally] = {}
        for tally in (tally for players in self._counted() for tally in players):
            own = sums.setdefault(tally.name, Tally(tally.name))
            own.decisions += tally.decisions
            own.loss += tally.loss
            own.luck += tally.luck
            own.marks += tally.marks
        return sorted(sums.values(), key=lambda tally: -tally.decisions)

    def _counted(self) -> list[list[Tally]]:
        ranked = sorted(self._files, key=lambda file: file[0], reverse=True)
        keys = {number: file[1] for number, file in enumerate(ranked)}
        return [ranked[number][2] for number in without_overlap(keys)]
