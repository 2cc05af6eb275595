"""The games of any program's match file, which may have cube scores, any starter and no length."""

from dataclasses import dataclass
from typing import NamedTuple

from tavla.rules.dice import Roll
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules
from tavla.rules.state import PlayedTurn

MAX_GAMES = 2000
UNNAMED = ("Player 1", "Player 2")

_LAST_POINT = (1, 1)


class Variant(NamedTuple):
    """Tavla, with or without the ban, or western backgammon."""

    name: str
    rules: Rules


TAVLA = Variant("tavla", Rules())
TAVLA_WITHOUT_BAN = Variant("tavla_hit_and_run", Rules(hit_and_run=True))
WESTERN = Variant("western", Rules(hit_and_run=True))


class Result(NamedTuple):
    """How the file scores a game."""

    winner: int
    points: int


@dataclass(frozen=True, slots=True)
class Game:
    """A game, as far as it could be read. `length` is 0 in an open-ended session."""

    number: int
    names: tuple[str, str]
    variant: Variant
    length: int
    score: tuple[int, int] | None  # before the game, if it is known
    turns: tuple[PlayedTurn, ...]
    unplayed: Roll | None = None  # a last roll, at which its thrower gave up
    result: Result | None = None

    def away(self, player: int) -> tuple[int, int] | None:
        """The score at which a player is judged; None is for points per game."""
        if self.length == 1:
            return _LAST_POINT
        away = self.score and away_at(self.length, self.score[player], self.score[1 - player])
        # At any other score, a western player also had the cube to think of.
        return away if self.variant is not WESTERN or away == _LAST_POINT else None


class Problem(NamedTuple):
    """A part of a file that could not be used, and why. `line` is 0 in a file without lines."""

    line: int
    game: int
    text: str
    error: TavlaError

    def reason(self, language: str = "en") -> str:
        """What the file says there, and what is wrong with that."""
        fault = self.error.translated(language)
        return f"{quoted(self.text)}: {fault}" if self.text else fault


class Transcript(NamedTuple):
    """The games in a file, and the parts of it that could not be used."""

    games: list[Game]
    problems: list[Problem]


def away_at(length: int, own_score: int, other_score: int) -> tuple[int, int] | None:
    """The points that each side needs, if that is a score at which the engine can play."""
    own, other = length - own_score, length - other_score
    return (own, other) if min(own, other) > 0 and max(own, other) <= MAX_LENGTH else None


def require_few_games(count: int) -> None:
    """Refuse a file with too many games. Readers call this before the slow replay."""
    if count > MAX_GAMES:
        raise FileError.of("file_many_games", most=MAX_GAMES)
