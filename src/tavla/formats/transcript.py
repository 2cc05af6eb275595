"""The games of any program's match file, which may have cube scores, any starter and no length."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from tavla.formats.cube import Cube, Stakes, stakes_of
from tavla.rules.dice import Roll
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.rules.match import UNNAMED
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position
from tavla.rules.state import PlayedTurn
from tavla.text.notebook import Row, counted, html_table, shortened
from tavla.text.user_text import without_codes

MAX_GAMES = 2000

_TURNS_THAT_IDENTIFY = 20
_YEARS = range(1950, 2200)  # programs write 1899 or 1970 for "unknown"
_DAY = re.compile(r"(\d{4})\D(\d\d?)\D(\d\d?)(?:\D+([01]?\d|2[0-3])[.:]([0-5]\d))?")


class Variant(NamedTuple):
    """Tavla, with or without the ban, or western backgammon."""

    name: str
    rules: Rules


TAVLA = Variant("tavla", Rules())
TAVLA_WITHOUT_BAN = Variant("tavla_hit_and_run", Rules(hit_and_run=True))
WESTERN = Variant("western", Rules(hit_and_run=True))
VARIANTS = {variant.name: variant for variant in (TAVLA, TAVLA_WITHOUT_BAN, WESTERN)}


def variant_for(rules: Rules | None) -> Variant:
    """Tavla by these rules, or without any western backgammon."""
    if rules is None:
        return WESTERN
    return TAVLA_WITHOUT_BAN if rules_or_default(rules).hit_and_run else TAVLA


class Result(NamedTuple):
    """How the file scores a game."""

    winner: int
    points: int


class Double(NamedTuple):
    """A double after so many of a game's turns. `position` and `cube` are those before it."""

    turn: int
    player: int
    position: Position
    cube: Cube
    answer: Literal["take", "drop"] | None = None


class IllegalPlay(NamedTuple):
    """One that stood at the table, after so many turns. `after` is seen from the other player."""

    turn: int
    player: int
    position: Position
    cube: Cube
    roll: Roll
    after: Position
    problem: "Problem | None" = None


@dataclass(frozen=True, slots=True, repr=False)
class Game:
    """A game, as far as it could be read. `length` is 0 in an open-ended session.

    `played_at` is the time of its match. A file that names no time zone is read as in UTC.
    A western game has the `cubes` of its turns, and then that of an unplayed roll.
    """

    number: int
    names: tuple[str, str]
    variant: Variant
    length: int
    score: tuple[int, int] | None  # before the game, if it is known
    turns: tuple[PlayedTurn, ...] = ()
    unplayed: Roll | None = None  # a last roll, at which its thrower gave up
    result: Result | None = None
    played_at: datetime.datetime | None = field(default=None, compare=False)
    cubes: tuple[Cube, ...] = ()
    winner_unknown: bool = False  # it has ended, but the file does not show who won
    _asides: tuple[Double | IllegalPlay, ...] = field(default=(), compare=False)

    def stakes(self, player: int, turn: int = 0) -> Stakes:
        """What a player plays for in the turn with this index."""
        cube = self.cubes[turn] if self.cubes else Cube(barred=self.variant is not WESTERN)
        if self.length == 1:
            return stakes_of(1, (0, 0), cube)
        return stakes_of(self.length if self.score else 0, self.score or (0, 0), cube, player)

    def away(self, player: int, turn: int = 0) -> tuple[int, int] | None:
        """The score at which that turn is judged. None is for points per game."""
        away, is_live = self.stakes(player, turn)
        return None if is_live else away

    def __repr__(self) -> str:
        return f"<{title_of(self)}>"

    def _repr_html_(self) -> str:
        rows: Iterable[Row] = (
            {
                "turn": number,
                "player": shortened(self.names[turn.player]),
                "roll": "{}{}".format(*turn.roll),
                "play": str(turn.play),
            }
            for number, turn in enumerate(self.turns, start=1)
        )
        return html_table(title_of(self), rows, len(self.turns))


def asides_of(game: Game) -> tuple[Double | IllegalPlay, ...]:
    """What a review neither judges nor stores, but a .mat needs. It is not public."""
    return game._asides


def title_of(game: Game) -> str:
    """A game in one short line."""
    title = "Game {}: {} and {}".format(game.number, *map(shortened, game.names))
    score = " at {}-{}".format(*game.score) if game.score else ""
    return f"{title}{score}, {counted(len(game.turns), 'play')}, {_outcome(game)}"


def _outcome(game: Game) -> str:
    if game.result:
        return f"{shortened(game.names[game.result.winner])} wins {game.result.points}"
    return "winner unknown" if game.winner_unknown else "unfinished"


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

    def __repr__(self) -> str:
        return f"<Transcript of {extent_of(*self)}>"

    def _repr_html_(self) -> str:
        rows: Iterable[Row] = (
            {
                "game": game.number,
                "players": " – ".join(map(shortened, game.names)),
                "rules": game.variant.name,
                "length": game.length,
                "score": "{}–{}".format(*game.score) if game.score else None,
                "plays": len(game.turns),
                "result": _outcome(game),
            }
            for game in self.games
        )
        games = html_table(f"Transcript of {extent_of(*self)}", rows, len(self.games))
        return games + problems_html(self.problems)


def extent_of(games: Sequence[Game], problems: Sequence[Problem]) -> str:
    """How many games, plays and problems there are."""
    plays = counted(sum(len(game.turns) for game in games), "play")
    faults = [counted(len(problems), "problem")] if problems else []
    return ", ".join([counted(len(games), "game"), plays, *faults])


def problems_html(problems: Sequence[Problem]) -> str:
    """A notebook's table of the problems, if there are any."""
    rows: Iterable[Row] = (
        {"game": problem.game, "line": problem.line or None, "reason": problem.reason()}
        for problem in problems
    )
    return html_table("Problems", rows, len(problems)) if problems else ""


class Identity(NamedTuple):
    """Digests of the plays, whatever the format, the names or the order of the seats.

    `beginning` is also that of the same match when it was saved earlier, or lacks a later game.
    """

    whole: str
    beginning: str


def identity_of(games: Iterable[Game]) -> Identity:
    """What tells these games from others."""
    turns = [
        f"{turn.position.id} {turn.roll} {turn.position.after(turn.play).id}"
        for game in games
        for turn in game.turns
    ]
    texts = "\n".join(turns), "\n".join(turns[:_TURNS_THAT_IDENTIFY])
    return Identity(*(hashlib.sha256(text.encode()).hexdigest()[:32] for text in texts))


def read_date(text: str) -> datetime.datetime | None:
    """A year, a month and a day, and a time if one follows. Any other order could be misread."""
    if not (found := _DAY.match(text.strip())):
        return None
    year, month, day, hour, minute = (int(part or 0) for part in found.groups())
    try:
        moment = datetime.datetime(year, month, day, hour, minute, tzinfo=datetime.UTC)
    except ValueError:
        return None
    return moment if year in _YEARS and moment.timestamp() else None


def result_between(before: tuple[int, int], after: tuple[int, int]) -> Result | None:
    """The result that leads from one score to the other, if one game can."""
    gains = [new - old for old, new in zip(before, after, strict=True)]
    return Result(gains.index(max(gains)), max(gains)) if min(gains) == 0 < max(gains) else None


def names_or_unnamed(first: str | None, second: str | None) -> tuple[str, str]:
    """The players' names as a file gives them, made fit to show."""
    return without_codes(first or "") or UNNAMED[0], without_codes(second or "") or UNNAMED[1]


def require_few_games(count: int) -> None:
    """Refuse a file with too many games. Readers call this before the slow replay."""
    if count > MAX_GAMES:
        raise FileError.of("file_many_games", most=MAX_GAMES)
