"""The JSON of tables. What /api/v1 and its socket send may gain fields, but keeps all it has."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt
from typing_extensions import TypeAliasType, TypedDict

from tavla.api.schemas import Refused, RequestModel
from tavla.formats.record import Links
from tavla.formats.setup import Setup
from tavla.table.actions import Action, Sequenced
from tavla.table.claims import Stake
from tavla.table.positions.schemas import ChoicesView, Dice, RankedPlayView, Sides, StepView
from tavla.table.state import Scheme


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
    """Whether a seat is free, and whether its player has sat down, is connected or is gone.

    She is `gone` if she has given up the seat or is barred, and `deleted` without an account.
    `bot` is the mark of her account.
    """

    open: bool
    ready: bool
    present: bool
    gone: bool
    deleted: bool
    bot: bool


class ProofView(TypedDict):
    """The proof of the dice, in hexadecimal. `secret` is null until the match is over."""

    commitment: str
    seeds: tuple[str | None, str | None]
    secret: str | None


class ChainView(TypedDict):
    """A seat's chain, whose first link has the number `start`. `due` asks for its next link.

    It has `ended` once a link that was due has not been given.
    """

    head: str
    start: int
    due: bool
    ended: bool


class ThrowLinksView(TypedDict):
    """What a throw was made from: the server's link, and each seat's."""

    server: str
    links: Links


class ChainsView(TypedDict):
    """Chained dice. `promise` is the hash of the server's link for the next throw.

    `last` is of this game's last throw. `uncovered` counts the throws at which a chain failed
    to give its link.
    """

    seats: list[ChainView | None]
    promise: str
    last: ThrowLinksView | None
    uncovered: int


class ClockView(TypedDict):
    """Each player's seconds when this was sent. Seat `running` uses its delay, then its reserve.

    A clock has `started` once this game has begun.
    """

    started: bool
    running: int | None
    delays: tuple[float, float]
    reserves: tuple[float, float]


class LastGameView(TypedDict):
    """How the game before this one ended: its checkers, and its last turn if it had any."""

    sides: Sides
    turn: TurnView | None
    steps: list[StepView]


class MatchView(TypedDict):
    """The fields of a table that are the same for every visitor."""

    id: str
    revision: int
    sequence: int
    event: str | None
    setup: Setup
    phase: Literal["waiting", "opening", "roll", "play", "answer", "next_game", "over"]
    awaited: int | None
    game: int
    begun: bool
    last_game: LastGameView | None
    score: tuple[int, int]
    results: list[ResultView]
    opening_throws: tuple[Dice, ...]
    throws: int
    player: int | None
    position: str
    sides: Sides
    contact: bool
    roll: Dice | None
    roll_name: str | None
    turns: list[TurnView]
    last_steps: list[StepView]
    offer: OfferView | None
    assisted: bool
    rated: bool
    dropped: bool
    can_be_lost_whole: bool
    scheme: Scheme | None
    proof: ProofView | None
    chains: ChainsView | None
    rematch: str | None
    first_match: str


class VisitorView(TypedDict):
    """The fields of a table that depend on the visitor or the moment."""

    you: list[int]
    seats: list[SeatView]
    watchers: int
    choices: ChoicesView | None
    clock: ClockView | None
    claim_in: float | None
    claim: Stake | None


class TableView(MatchView, VisitorView):
    """A table, as one visitor sees it. docs/protocol.md describes each field."""


class SummaryView(TypedDict):
    """A line in a visitor's list of matches. `updated_at` is in seconds since 1970.

    With `awaits_link`, the turn only asks for a link. `stake` is what staying away can cost.
    `deleted` has the seats whose players have deleted themselves, and `bots` those of bots.
    """

    id: str
    setup: Setup
    you: list[int]
    deleted: list[int]
    bots: list[int]
    score: tuple[int, int]
    finished: bool
    your_turn: bool
    awaits_link: bool
    stake: Stake | None
    seated: bool
    assisted: bool
    rated: bool
    updated_at: float


class TurnsView(TypedDict):
    """Your matches against people in which it is your turn, and how many are under way in all.

    `running` has the IDs of those in which a clock runs, be it yours or the opponent's.
    """

    yours: list[SummaryView]
    under_way: int
    running: list[str]


class OpponentView(TypedDict):
    """A visitor's finished matches against one opponent: a computer's `level`, or a person.

    If the visitor had both seats, `first_name` is that of the first, whose results these are.
    """

    name: str
    level: int | None
    first_name: str | None
    deleted: bool
    bot: bool
    won: int
    lost: int
    assisted: int


class RungView(TypedDict):
    """A visitor's matches at one level. `recent` has the last that count, oldest first."""

    level: int
    won: int
    lost: int
    recent: list[bool]
    ready: bool


class LadderView(TypedDict):
    """Each level's record. `wins` of her last `out_of` matches make her ready for the next."""

    wins: int
    out_of: int
    rungs: list[RungView]


class FigureView(TypedDict):
    """A sum over a player's rolls, with its mean and standard deviation on fair dice."""

    found: int
    expected: float
    deviation: float


class HeadView(TypedDict):
    """The head of a chain that replaces a seat's lost one. It stands for the link with `number`."""

    number: int
    seat: int
    value: str


class DiceView(TypedDict):
    """The throws by their number; for each seat its rolls, doubles, pips, entries and faces.

    `games` has each throw's game. `links` and `heads` are the record's, and empty without chains.
    """

    throws: list[Dice]
    games: list[int]
    links: list[Links | None]
    heads: list[HeadView]
    statistics: list[dict[str, FigureView]]


class RecoveryView(TypedDict):
    """Whoever sends this code in a `recover` action gets the seat. It works once."""

    code: str


class Proposal(Sequenced):
    """A play that is not yet confirmed."""

    play: str


class HintView(TypedDict):
    """The best plays, and the table, which is now marked as assisted."""

    plays: list[RankedPlayView]
    view: TableView


class ObjectionView(TypedDict):
    """A blunder, with the reasons against it, and the best play."""

    played: RankedPlayView
    best: RankedPlayView


class TutorView(TypedDict):
    """The tutor's objection, if it has one, and the table."""

    objection: ObjectionView | None
    view: TableView


class Ping(RequestModel):
    """Changes nothing, and is answered by `done`. A browser cannot see WebSocket pings."""

    kind: Literal["ping"]


class Look(RequestModel):
    """Say which game you see on this socket, or with null that you see none."""

    kind: Literal["look"]
    game: StrictInt | None


class TableMessage(TypedDict):
    """Sent on connecting, and after each change."""

    type: Literal["table"]
    table: TableView


class SaidMessage(TypedDict):
    """One of the players has said something. Only their sockets with `?talk=true` are told."""

    type: Literal["said"]


class DoneMessage(TypedDict):
    """Answers a client's message, once its change is on disk."""

    type: Literal["done"]


class RefusedMessage(Refused):
    """Answers a client's message that was refused."""

    type: Literal["refused"]


class FaultMessage(Refused):
    """Reports an error that answers no message, such as a full disk or a deleted table."""

    type: Literal["fault"]


ClientMessage = TypeAliasType(
    "ClientMessage", Annotated[Action | Ping | Look, Field(discriminator="kind")]
)
ServerMessage = TypeAliasType(
    "ServerMessage", TableMessage | SaidMessage | DoneMessage | RefusedMessage | FaultMessage
)
