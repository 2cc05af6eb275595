"""A position, always seen from the side on roll."""

from collections.abc import Mapping
from dataclasses import dataclass

from tavla.rules import ids
from tavla.rules.diagram import diagram
from tavla.rules.dice import FACES, RollLike, parse_roll
from tavla.rules.errors import IllegalPlayError, TavlaError, quoted
from tavla.rules.notation import find_play, read_moves
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.play import Play, Step
from tavla.rules.side import BAR, CHECKERS, HOME_POINTS, OFF, Counts, Side, facing
from tavla.rules.text_board import board_text
from tavla.rules.turn import Turn, apply_step, choices

_START = {24: 2, 13: 5, 8: 3, 6: 5}


@dataclass(frozen=True, slots=True)
class Position:
    """Where the 30 checkers are. Each side is counted in its own numbering."""

    mover: Side
    opponent: Side

    def __post_init__(self) -> None:
        mover, opponent = self.mover.counts, self.opponent.counts
        for counts in (mover, opponent):
            if sum(counts) != CHECKERS or min(counts) < 0:
                raise TavlaError.of("checker_count", count=sum(max(n, 0) for n in counts))
        for point in range(1, BAR):
            if mover[point] and opponent[facing(point)]:
                raise TavlaError.of("shared_point", point=point)
        if mover[OFF] == opponent[OFF] == CHECKERS:
            raise TavlaError.of("empty_board")
        if all(side[BAR] and min(side[1 : HOME_POINTS + 1]) > 1 for side in (mover, opponent)):
            raise TavlaError.of("deadlock")

    @classmethod
    def start(cls) -> "Position":
        """The position in which a game begins."""
        return cls.from_points(_START, _START)

    @classmethod
    def from_points(cls, mover: Mapping[int, int], opponent: Mapping[int, int]) -> "Position":
        """From each side's `{point: checkers}`, with 25 for the bar. The rest are off."""
        return cls(Side(_counts(mover)), Side(_counts(opponent)))

    @classmethod
    def from_id(cls, text: str) -> "Position":
        """From a GNU Backgammon Position ID or an XGID."""
        return cls(*map(Side, ids.read_id(text)))

    @property
    def id(self) -> str:
        """The GNU Backgammon Position ID."""
        return ids.write_position_id(self.mover.counts, self.opponent.counts)

    @property
    def xgid(self) -> str:
        """The XGID, with no dice and no score."""
        return ids.write_xgid(self.mover.counts, self.opponent.counts)

    @property
    def is_over(self) -> bool:
        """Whether a side has borne off all its checkers."""
        return CHECKERS in (self.mover.off, self.opponent.off)

    def legal_plays(self, roll: RollLike, rules: Rules | None = None) -> list[Play]:
        """One play for each distinct result. If nothing can move, that is one empty play."""
        return choices(begin_turn(self, roll, rules)).plays

    def parse_play(self, text: str, roll: RollLike, rules: Rules | None = None) -> Play:
        """The one of `legal_plays` that the text means, or an error that names the rule."""
        return find_play(begin_turn(self, roll, rules), read_moves(text))

    def after(self, play: Play) -> "Position":
        """The position after a play, with the opponent on roll.

        Steps that no roll allows are refused. Whether they use up a roll, or break the ban, is not
        checked: `parse_play` does that.
        """
        require_unfinished(self)
        if not isinstance(play, Play):
            raise TavlaError(f"expected a Play, such as parse_play returns, not {quoted(play)}")
        mover, opponent = self.mover.counts, self.opponent.counts
        is_one_roll = _is_one_roll(play.steps)
        for step in play.steps:
            if not (is_one_roll and _fits(step, mover, opponent)):
                raise IllegalPlayError.of("foreign_play", play=str(play))
            mover, opponent = apply_step(mover, opponent, step)
        return Position(Side(opponent), Side(mover))

    def _repr_svg_(self) -> str:
        """How Jupyter draws it."""
        return diagram(self.mover, self.opponent, title=self.id)

    def __str__(self) -> str:
        return board_text(self.mover, self.opponent)

    def __repr__(self) -> str:
        return f"Position.from_id({self.id!r})"


def require_unfinished(position: Position) -> None:
    """Refuse a position that has no plays and no evaluation."""
    if not isinstance(position, Position):
        raise TavlaError(f"expected a tavla.Position, not {quoted(position)}")
    if position.is_over:
        raise TavlaError.of("game_over")


def begin_turn(position: Position, roll: RollLike, rules: Rules | None) -> Turn:
    """The mover's turn with this roll, before its first step. Doubles are four steps."""
    require_unfinished(position)
    high, low = parse_roll(roll)
    dice, ban = (high,) * 4 if high == low else (high, low), not rules_or_default(rules).hit_and_run
    return Turn(position.mover.counts, position.opponent.counts, dice, ban)


def has_contact(position: Position) -> bool:
    """Whether some checker still has an enemy to pass."""
    own, other = (bytes(side.counts).rstrip(b"\0") for side in (position.mover, position.opponent))
    return (len(own) - 1) + (len(other) - 1) > BAR  # the points of the two rearmost checkers


def _fits(step: Step, mover: Counts, opponent: Counts) -> bool:
    source, target = step.source, step.target
    if not OFF <= target < source <= BAR or source - target not in FACES:
        return False
    if Turn(mover, opponent, (), ban=False).broken_rule(source, source - target):
        return False
    return step.hit == (0 if target == OFF else opponent[facing(target)])


def _is_one_roll(steps: tuple[Step, ...]) -> bool:
    """More than two steps take a double, of which only bearing off may use less than a die."""
    if len(steps) <= 2:
        return True
    die = max(step.source - step.target for step in steps)
    return len(steps) <= 4 and all(step.target == max(step.source - die, OFF) for step in steps)


def _counts(points: Mapping[int, int]) -> Counts:
    for point, count in points.items():
        if point not in range(1, BAR + 1):
            raise TavlaError.of("no_such_point", point=quoted(point))
        if not isinstance(count, int) or count < 0:
            raise TavlaError(f"point {point} cannot hold {quoted(count)} checkers")
    in_play = [points.get(point, 0) for point in range(1, BAR + 1)]
    return (CHECKERS - sum(in_play), *in_play)
