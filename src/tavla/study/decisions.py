"""A position with its roll, score and rules, and the text by which it is stored."""

from typing import NamedTuple

from typing_extensions import TypedDict

from tavla.analysis.review import GameReview
from tavla.rules.dice import Roll
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.table.positions.schemas import Dice, Sides
from tavla.table.positions.views import sides_view


def situation_in(key: str) -> tuple[str, str]:
    """The position and roll in a decision's key, by which a repaired review has it again."""
    position, high, low, *_ = key.split(":")
    return position, high + low


class DecisionView(TypedDict):
    """`sides` has the mover first, and `away` the points that each side needs."""

    sides: Sides
    roll: Dice
    away: tuple[int, int] | None
    is_cube_live: bool
    hit_and_run: bool


class Decision(NamedTuple):
    """Without `away` it is judged by points per game.

    With a live cube, `away` is None or `match_away`, and either can make a play right.
    """

    position: Position
    roll: Roll
    away: tuple[int, int] | None
    rules: Rules
    is_cube_live: bool = False
    match_away: tuple[int, int] | None = None

    @classmethod
    def in_review(cls, review: GameReview, number: int) -> "Decision":
        """The turn with this index, as it was judged."""
        game, (away, is_live) = review.game, review.stakes(number)
        turn = game.turns[number]
        match_away = game.stakes(turn.player, number).away if is_live else None
        return cls(turn.position, turn.roll, away, game.variant.rules, is_live, match_away)

    @classmethod
    def from_key(cls, key: str) -> "Decision":
        """The decision that has this key."""
        position, *numbers = key.split(":")
        high, low, own, other, hit_and_run, *live = map(int, numbers)
        away, rules = (own, other) if own else None, Rules(hit_and_run=bool(hit_and_run))
        match_away = (live[0], live[1]) if any(live) else None
        return cls(Position.from_id(position), (high, low), away, rules, bool(live), match_away)

    @property
    def key(self) -> str:
        """Such as `4HPwATDgc/ABMA:3:1:5:5:0`. With a live cube, `match_away` follows."""
        parts = self.position.id, *self.roll, *(self.away or (0, 0)), int(self.rules.hit_and_run)
        live = (self.match_away or (0, 0)) if self.is_cube_live else ()
        return ":".join(map(str, (*parts, *live)))

    @property
    def scores(self) -> list[tuple[int, int] | None]:
        """Each score by which a play may be right, `away` first."""
        others = (None, self.match_away) if self.is_cube_live else ()
        return list(dict.fromkeys((self.away, *others)))

    def view(self) -> DecisionView:
        """The form in which the page gets it."""
        return {
            "sides": sides_view(self.position),
            "roll": self.roll,
            "away": self.away,
            "is_cube_live": self.is_cube_live,
            "hit_and_run": self.rules.hit_and_run,
        }
