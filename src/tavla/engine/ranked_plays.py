"""The list in which the engine gives a ranking."""

from typing import SupportsIndex, overload

from tavla.engine.values import RankedPlay
from tavla.text.notebook import Row, counted, html_table

_IN_REPR = 3


class RankedPlays(list[RankedPlay]):
    """A list of the plays of one roll, which a notebook shows as a table."""

    _best = float("-inf")  # the best equity in the ranking of which this is a slice

    @overload
    def __getitem__(self, index: SupportsIndex) -> RankedPlay: ...
    @overload
    def __getitem__(self, index: slice) -> "RankedPlays": ...
    def __getitem__(self, index: SupportsIndex | slice) -> "RankedPlay | RankedPlays":
        if not isinstance(index, slice):
            return super().__getitem__(index)
        part = RankedPlays(super().__getitem__(index))
        part._best = self._best_equity()
        return part

    def rows(self) -> list[Row]:
        """A flat dictionary for each play, as `pandas.DataFrame` takes them."""
        best = self._best_equity()
        return [
            {
                "play": str(entry.play),
                "equity": entry.equity,
                "loss": best - entry.equity,
                "win": entry.chances.win,
                "win_mars": entry.chances.win_mars,
                "lose_mars": entry.chances.lose_mars,
                "plies": entry.plies,
                "standard_error": entry.standard_error,
            }
            for entry in self
        ]

    def __repr__(self) -> str:
        if not self._holds_only_plays():
            return super().__repr__()
        first = [f"{str(one.play) or 'no play'} {one.equity:+z.3f}" for one in self[:_IN_REPR]]
        listed = ", ".join(first + ["..."] * (len(self) > _IN_REPR))
        return f"<Ranking of {counted(len(self), 'play')}{': ' * bool(self)}{listed}>"

    def _repr_html_(self) -> str | None:
        if not self._holds_only_plays():
            return None
        return html_table(f"Ranking of {counted(len(self), 'play')}", self.rows(), len(self))

    # A program may put anything into a list.
    def _holds_only_plays(self) -> bool:
        return all(isinstance(entry, RankedPlay) for entry in self)

    def _best_equity(self) -> float:
        return max([self._best, *(one.equity for one in self if isinstance(one, RankedPlay))])
