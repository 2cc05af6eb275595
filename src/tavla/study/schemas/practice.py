"""The JSON of practice."""

from typing import Annotated, NotRequired

from pydantic import Field, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.review_json import ReasonJson
from tavla.api.schemas import RequestModel
from tavla.rules.errors import TavlaError
from tavla.study.decisions import DecisionView
from tavla.study.schemas.course import TextView
from tavla.table.positions.schemas import Dice, RankedPlayView, Sides

DECK_PATTERN = (
    r"^(daily|openings|lesson-[a-z_]{1,30}|review-[0-9a-f]{1,40}-\d{1,4}"
    r"|collection-[0-9a-f]{1,40})$"
)


class Practising(RequestModel):
    """A deck, and the minutes by which a student's day is ahead of UTC's."""

    deck: Annotated[str, Field(pattern=DECK_PATTERN)]
    utc_offset: Annotated[StrictInt, Field(ge=-24 * 60, le=24 * 60)]


class PuzzleAnswer(Practising):
    """A play for a puzzle, or a number for a count. Without it, the solution is asked for."""

    puzzle: Annotated[str, Field(pattern=r"^[\w+/:]{1,40}$")]
    play: str | None = None
    count: StrictInt | None = None

    def only_play(self) -> str | None:
        """The play. A number is refused."""
        if self.count is not None:
            raise TavlaError.of("malformed", reason="count: this puzzle asks for a play")
        return self.play

    def only_count(self) -> int | None:
        """The number. A play is refused."""
        if self.play is not None:
            raise TavlaError.of("malformed", reason="play: this puzzle asks for a count")
        return self.count


class RoundView(TypedDict):
    """A deck's round: whether each first try was right, and the puzzles still to come."""

    results: list[bool]
    left: int
    more: bool  # another round would have puzzles


class FirstPlayView(TypedDict):
    """The opening roll and its play, to which a puzzle is the reply."""

    roll: Dice
    play: str


class AnyPuzzleView(TypedDict):
    """What each sort of puzzle has."""

    id: str
    is_open: bool  # it has had a wrong try already, whose result is then the round's last
    task: TextView | None  # an exercise's own
    lesson: str | None


class PlayPuzzleView(AnyPuzzleView):
    """Asks for a play. A marked one from a match has a `kind`, and one from no match a `lesson`."""

    decision: DecisionView
    after: FirstPlayView | None
    kind: str | None


class CountPuzzleView(AnyPuzzleView):
    """Asks for a number of pips or shots. `sides` has the student first."""

    sides: Sides
    marked: list[int]
    choices: list[int]


PuzzleView = PlayPuzzleView | CountPuzzleView


class NextView(RoundView):
    """`left` includes `puzzle`, unless that is open."""

    puzzle: PuzzleView | None
    title: NotRequired[str]  # a collection's name


class OriginalView(TypedDict):
    """The play that was made in the match, and what the best does better."""

    play: str
    is_right: bool  # it would solve the puzzle, which only a collection's can
    reasons: list[ReasonJson]


class _VerdictView(TypedDict):
    is_right: bool
    comment: TextView | None  # an exercise's note on a wrong answer, or else its explanation


class PlayVerdictView(_VerdictView):
    """The best plays. Hers has the index `played`, and `reasons` if it is not good enough."""

    plays: list[RankedPlayView]
    played: int | None
    reasons: list[ReasonJson]
    original: OriginalView | None


class CountVerdictView(_VerdictView):
    """The right number, and the one that she has `chosen`."""

    count: int
    chosen: int | None


VerdictView = PlayVerdictView | CountVerdictView
