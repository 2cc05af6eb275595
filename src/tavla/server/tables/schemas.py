"""The JSON that /api/v1 answers with. Later releases may add fields, but none goes or changes."""

from typing import Any, Literal

from typing_extensions import TypedDict  # pydantic needs this one on Python 3.11

Dice = tuple[int, int]
Branch = tuple[int, int, int, bool, int]


class Refusal(TypedDict):
    """`message` is English; `code` is stable, and `details` are the values in the message."""

    code: str | None
    details: dict[str, Any]
    message: str


class Refused(TypedDict):
    """The request was refused, and changed nothing."""

    error: Refusal


class StepView(TypedDict):
    """One checker moved by one die, in the mover's numbering: 25 is the bar, 0 is off."""

    source: int
    target: int
    hit: bool


class Node(TypedDict):
    """A step is [source, target, die, hit, next node]. `held` are the points that the ban holds."""

    steps: list[Branch]
    held: list[int]


class ChoicesView(TypedDict):
    """The legal steps as a graph. A play starts at node 0, and ends at a node without steps."""

    nodes: list[Node]
    forced: bool


class TurnView(TypedDict):
    """A finished turn. `play` is in the mover's numbering, and empty if nothing could move."""

    player: int
    roll: Dice
    play: str


class ResultView(TypedDict):
    """How a game ended. `forfeit` is "time", "absence" or null."""

    winner: int
    points: int
    resigned: bool
    forfeit: str | None


class OfferView(TypedDict):
    """An offer to resign, which the other player must answer."""

    player: int
    points: int


class SeatView(TypedDict):
    """Whether it can be taken, and whether its player has sat down, is connected or has left."""

    open: bool
    ready: bool
    present: bool
    gone: bool


class ProofView(TypedDict):
    """What the dice follow from, in hexadecimal. `secret` is null until the match is over."""

    commitment: str
    seeds: tuple[str | None, str | None]
    secret: str | None


class ClockView(TypedDict):
    """Each player's seconds as this was sent. Those of `running` run: first the delay."""

    running: int | None
    delays: tuple[float, float]
    reserves: tuple[float, float]


class MatchView(TypedDict):
    """What all who are at a table see alike."""

    id: str
    revision: int
    sequence: int
    event: str | None
    setup: dict[str, Any]
    phase: Literal["waiting", "opening", "roll", "play", "answer", "next_game", "over"]
    awaited: int | None
    game: int
    score: tuple[int, int]
    results: list[ResultView]
    opening_throws: tuple[Dice, ...]
    throws: int
    player: int | None
    position: str
    sides: list[tuple[int, ...]]
    contact: bool
    roll: Dice | None
    roll_name: str | None
    turns: list[TurnView]
    last_steps: list[StepView]
    offer: OfferView | None
    assisted: bool
    proof: ProofView | None
    rematch: str | None


class TableView(MatchView):
    """A table, as one visitor sees it. docs/protocol.md describes each field."""

    you: list[int]
    seats: list[SeatView]
    watchers: int
    choices: ChoicesView | None
    clock: ClockView | None
    claim_in: float | None


class SummaryView(TypedDict):
    """A line in a visitor's list of matches. `updated_at` is in seconds since 1970."""

    id: str
    setup: dict[str, Any]
    you: list[int]
    score: tuple[int, int]
    finished: bool
    assisted: bool
    updated_at: float


class FigureView(TypedDict):
    """A sum over a player's rolls, with its mean and standard deviation on fair dice."""

    found: int
    expected: float
    deviation: float


class DiceView(TypedDict):
    """The throws by their number; for each seat its rolls, doubles, pips, entries and faces."""

    throws: list[Dice]
    statistics: list[dict[str, FigureView]]


class RecoveryView(TypedDict):
    """Whoever sends this code in a `recover` action gets the seat. It works once."""

    code: str
