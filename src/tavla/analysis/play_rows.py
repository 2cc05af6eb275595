"""Plays as lists of numbers, as the opening book, the course and a kept review have them."""

from typing import TYPE_CHECKING, Any

from tavla.rules.play import Play, Step

if TYPE_CHECKING:
    from tavla.engine import RankedPlay


def play_row(play: Play) -> list[tuple[int, int, int]]:
    """Each step's source and target, and whether it hits."""
    return [(step.source, step.target, int(step.hit)) for step in play.steps]


def read_play(row: list[list[int]]) -> Play:
    """The play of a `play_row`."""
    return Play(tuple(Step(source, target, bool(hit)) for source, target, hit in row))


def ranked_row(entry: "RankedPlay") -> list[object]:
    """The play, its equity with the standard error, and its chances."""
    chances = entry.chances
    figures = entry.equity, entry.standard_error, chances.win, chances.win_mars, chances.lose_mars
    return [play_row(entry.play), *(round(figure or 0, 4) for figure in figures)]


def read_ranked(row: list[Any]) -> "RankedPlay":
    """The ranked play of a `ranked_row`."""
    from tavla.engine import Chances, RankedPlay  # a host starts without the engine

    steps, equity, error, *chances = row
    return RankedPlay(read_play(steps), equity, Chances(*chances), 0, error)
