"""The JSON of the study routes, and the messages in their streams."""

from typing import Annotated, NamedTuple, NotRequired

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.review import Mark
from tavla.rules.dice import Roll, parse_roll
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, require_unfinished
from tavla.server.common.schemas import RequestModel
from tavla.server.positions.schemas import Dice, RankedPlayView, Sides

PLIES = 2

Points = Annotated[StrictInt, Field(ge=1, le=MAX_LENGTH)]


class Question(NamedTuple):
    """A checked position, with the rules and the score at which it is to be judged."""

    position: Position
    rules: Rules
    away: tuple[int, int] | None


class Pasted(RequestModel):
    """A text with a position's ID in it."""

    text: str


class Board(RequestModel):
    """A position at a score, or without one for points per game."""

    position: str
    hit_and_run: StrictBool = False
    away: tuple[Points, Points] | None = None

    def question(self) -> Question:
        """Parse the position, and refuse one whose game is over."""
        require_unfinished(position := Position.from_id(self.position))
        return Question(position, Rules(hit_and_run=self.hit_and_run), self.away)


class Decision(Board):
    """A roll to rank, with the play that was made, if one was."""

    roll: tuple[StrictInt, StrictInt]
    play: str | None = None
    plies: Annotated[StrictInt, Field(ge=0, le=3)] = PLIES

    def parsed(self) -> tuple[Question, Roll, Play | None]:
        """The question, the roll and the play, each checked."""
        position, rules, _ = question = self.question()
        roll = parse_roll(self.roll)
        play = None if self.play is None else position.parse_play(self.play, roll, rules)
        return question, roll, play


class Rollout(Board):
    """The plays of a roll that are to be rolled out."""

    roll: tuple[StrictInt, StrictInt]
    plays: Annotated[list[str], Field(min_length=1, max_length=5)]


class PositionView(TypedDict):
    """What a pasted ID holds. `id` is the board's Position ID, and `sides` has the mover first."""

    id: str
    sides: Sides
    roll: Dice | None
    away: tuple[int, int] | None


class RankingView(TypedDict):
    """The best plays. If the request named a play, `played` is its index and `mark` its mark."""

    plays: list[RankedPlayView]
    played: NotRequired[int]
    mark: NotRequired[Mark | None]


class RolloutView(TypedDict):
    """The plays' results after `games` of `of` games, in the order of the request."""

    plays: list[RankedPlayView]
    games: int
    of: int
