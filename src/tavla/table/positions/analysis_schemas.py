"""The JSON of the routes that analyse a position, and the messages in their streams."""

from typing import Annotated, NamedTuple

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.facts import Kind
from tavla.analysis.review_json import ChancesJson, ReasonJson
from tavla.analysis.verdict import Mark
from tavla.api.schemas import RequestModel
from tavla.formats.position_text import IdKind
from tavla.rules.dice import Roll, parse_roll
from tavla.rules.match import MAX_LENGTH
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position, require_unfinished
from tavla.table.positions.schemas import Dice, RankedPlayView, Sides

MOST_PLAYS = 10_000  # 1-1 with 15 lone checkers has about 2,200

Points = Annotated[StrictInt, Field(ge=1, le=MAX_LENGTH)]
Chance = Annotated[float, Field(ge=-1, le=2)]  # an estimate can stray a little


class Question(NamedTuple):
    """A checked position, with the rules and the score at which it is to be judged."""

    position: Position
    rules: Rules
    away: tuple[int, int] | None


class Pasted(RequestModel):
    """A text with a position's ID in it."""

    text: str


class Named(RequestModel):
    """All that an ID holds."""

    position: str
    roll: tuple[StrictInt, StrictInt] | None = None
    away: tuple[Points, Points] | None = None
    is_cube_live: StrictBool = False


class Board(RequestModel):
    """A position at a score, or without one for points per game."""

    position: str
    hit_and_run: StrictBool = False
    away: tuple[Points, Points] | None = None

    def question(self) -> Question:
        """Parse the position, and refuse one whose game is over."""
        require_unfinished(position := Position.from_id(self.position))
        return Question(position, Rules(hit_and_run=self.hit_and_run), self.away)


class Turn(Board):
    """A roll, with the play that was made, if one was."""

    roll: tuple[StrictInt, StrictInt]
    play: str | None = None

    def parsed(self) -> tuple[Question, Roll, Play | None]:
        """The question, the roll and the play, each checked."""
        position, rules, _ = question = self.question()
        roll = parse_roll(self.roll)
        play = None if self.play is None else position.parse_play(self.play, roll, rules)
        return question, roll, play


class More(Turn):
    """A roll, and how many of its best plays are wanted. It may have fewer."""

    count: Annotated[StrictInt, Field(ge=1, le=MOST_PLAYS)]


class Rollout(Turn):
    """The plays of a roll that are to be rolled out."""

    plays: Annotated[list[str], Field(min_length=1, max_length=5)]

    def parsed_plays(self) -> list[Play]:
        """The plays, each checked."""
        (position, rules, _), roll, _ = self.parsed()
        return [position.parse_play(text, roll, rules) for text in self.plays]


class JudgedPlay(RequestModel):
    """A play with the figures that a review has for it."""

    play: str
    equity: Annotated[float, Field(ge=-100, le=100)]
    win: Chance
    win_mars: Chance
    lose_mars: Chance


class JudgedTurn(Turn):
    """The plays of a roll that have been ranked already, the best first."""

    plays: Annotated[list[JudgedPlay], Field(min_length=1, max_length=5)]


class PositionView(TypedDict):
    """What a pasted ID holds. `id` is the board's Position ID, and `sides` has the mover first.

    `whole` is the pasted ID itself, unless it holds only a board.
    """

    id: str
    sides: Sides
    roll: Dice | None
    away: tuple[int, int] | None
    is_cube_live: bool
    kind: IdKind
    whole: str | None


class IdsView(TypedDict):
    """A position's XGID and GNU ID, with its roll and score."""

    xgid: str
    gnu: str


class EvaluationView(ChancesJson):
    """The chances before the roll, and what they are worth at the score."""

    equity: float


class FaultView(TypedDict):
    """A play's mark, and what the best of the plays beside it does better."""

    mark: Mark
    kind: Kind
    reasons: list[ReasonJson]


class RankingView(TypedDict):
    """The best plays. `fault` is that of the play that was made, if it deserves a mark."""

    plays: list[RankedPlayView]
    fault: FaultView | None


class BestPlaysView(RankingView):
    """The best of a roll's `choices` legal plays."""

    choices: int


class RolloutView(RankingView):
    """The plays' results after `games` of `of` games, the best first."""

    games: int
    of: int
