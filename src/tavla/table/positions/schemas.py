"""The JSON of positions and plays. Steps and choices are part of the public API."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from tavla.analysis.review_json import ChancesJson, ReasonJson
from tavla.api.schemas import Refusal, RequestModel
from tavla.rules.side import BAR, OFF

Dice = tuple[int, int]
Sides = list[tuple[int, ...]]  # each side's 26 counts, from off to the bar
Branch = tuple[int, int, int, bool, int]

Source = Annotated[StrictInt, Field(gt=OFF, le=BAR)]
Target = Annotated[StrictInt, Field(ge=OFF, le=BAR)]


class Situation(RequestModel):
    """A position and a roll."""

    position: str
    roll: tuple[StrictInt, StrictInt]
    hit_and_run: StrictBool = False


class Attempt(Situation):
    """After the steps `taken` (each a source and a die), a checker is picked up or put down."""

    taken: Annotated[tuple[tuple[Source, StrictInt], ...], Field(max_length=4)]
    source: Source
    target: Target | None = None


class StepView(TypedDict):
    """One checker moved by one die, in the mover's numbering: 25 is the bar, 0 is off."""

    source: int
    target: int
    hit: bool


class Node(TypedDict):
    """A step is [source, target, die, hit, next node]. A hitter must stay on each `held` point."""

    steps: list[Branch]
    held: list[int]


class ChoicesView(TypedDict):
    """The legal steps as a graph. A play starts at node 0, and ends at a node without steps."""

    nodes: list[Node]
    forced: bool


class SituationView(TypedDict):
    """A board, with the mover first in `sides`, and the legal steps of a roll."""

    sides: Sides
    roll_name: str
    choices: ChoicesView


class Explanation(TypedDict):
    """The rule that an attempt breaks, or null if it breaks none."""

    error: Refusal | None


class RankedPlayView(ChancesJson):
    """A play and its equity, searched to `plies`. Only a rollout has a `standard_error`.

    `reasons` say why the best play of its ranking beats it.
    """

    play: str
    steps: list[StepView]
    equity: float
    plies: int
    standard_error: float | None
    reasons: list[ReasonJson]
