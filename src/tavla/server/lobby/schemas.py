"""The JSON of the lobby. docs/lobby.md describes it."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypeAliasType, TypedDict

from tavla.api.schemas import RequestModel
from tavla.formats.setup import ClockSetup
from tavla.rules.match import DEFAULT_LENGTH
from tavla.server.players.profiles.schemas import PlayerView
from tavla.table.schemas import DoneMessage, FaultMessage, RefusedMessage


class NewOffer(RequestModel):
    """A match to offer: to anyone, or with `opponent` to the player of that name.

    With `quick`, another player's offer of the same match is accepted instead, if there is one.
    """

    length: StrictInt = DEFAULT_LENGTH
    rated: StrictBool = False
    hit_and_run: StrictBool = False
    slow: StrictBool = False
    clock: ClockSetup | None = None
    opponent: Annotated[str, Field(max_length=200)] | None = None
    quick: StrictBool = False


class MatchOfferView(TypedDict):
    """An offer of a match. A challenge has an `opponent`, and one that is taken a `table`.

    `missed_by` has the IDs of the players who did not come to a Quick game's table.
    """

    id: str
    state: Literal["open", "taken", "declined", "ended"]
    maker: PlayerView
    opponent: PlayerView | None
    opponent_is: Literal["here", "playing", "away"] | None
    length: int
    rated: bool
    hit_and_run: bool
    slow: bool
    clock: ClockSetup | None
    quick: bool
    table: str | None
    missed_by: list[str]


class ListedTableView(TypedDict):
    """A match to watch."""

    id: str
    players: list[PlayerView]
    length: int
    score: tuple[int, int]
    rated: bool


class PresentPlayerView(PlayerView):
    """A player who is here, and whether she is in a live match with a person."""

    playing: bool


class PeopleMessage(TypedDict):
    """How many players are here, and the highest rated of them."""

    type: Literal["people"]
    count: int
    players: list[PresentPlayerView]


class OffersMessage(TypedDict):
    """How many offers are open to anyone, and the latest of them; slow ones last."""

    type: Literal["offers"]
    count: int
    offers: list[MatchOfferView]


class TablesMessage(TypedDict):
    """How many listed matches are being played, and the latest of them."""

    type: Literal["tables"]
    count: int
    tables: list[ListedTableView]


class YoursMessage(TypedDict):
    """Your offers and the challenges to you, with the answers that you have yet to see."""

    type: Literal["yours"]
    offers: list[MatchOfferView]


class LobbyView(TypedDict):
    """The whole lobby. Its socket sends each part as a message of its own."""

    people: PeopleMessage
    offers: OffersMessage
    tables: TablesMessage
    yours: YoursMessage


LobbyMessage = TypeAliasType(
    "LobbyMessage",
    PeopleMessage
    | OffersMessage
    | TablesMessage
    | YoursMessage
    | DoneMessage
    | RefusedMessage
    | FaultMessage,
)
