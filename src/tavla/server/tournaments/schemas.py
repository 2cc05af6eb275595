"""The JSON of tournaments. docs/tournaments.md describes the public part."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel
from tavla.club.tournament.model import Draw, Format, Outcome, Terms
from tavla.club.tournament.swiss import MAX_ROUNDS
from tavla.formats.setup import ClockSetup
from tavla.rules.match import DEFAULT_LENGTH, MAX_LENGTH
from tavla.table.state import Scheme

Length = Annotated[StrictInt, Field(ge=1, le=MAX_LENGTH)]
Points = Annotated[StrictInt, Field(ge=-999, le=999)]
Phase = Literal["entry", "running", "over"]
Heirs = Literal["entrants", "players"]


class TournamentTerms(RequestModel):
    """A tournament's name, and how it is played. An option of another format has no effect."""

    name: str
    format: Format
    length: Length = DEFAULT_LENGTH
    semi_final_length: Length | None = None
    consolation: StrictBool = False
    seeded: StrictBool = False
    double: StrictBool = False
    rounds: Annotated[StrictInt, Field(ge=1, le=MAX_ROUNDS)] | None = None
    hit_and_run: StrictBool = False
    rated: StrictBool = True
    online: StrictBool = False
    clock: ClockSetup | None = None

    def terms(self) -> Terms:
        """All but the name."""
        return Terms(**{name: getattr(self, name) for name in Terms.__dataclass_fields__})


class NewTournament(TournamentTerms):
    """Its maker is its organiser. With `seeded`, the first entrant is the first seed."""

    entrants: list[str] = Field(default_factory=list)


class Change(RequestModel):
    """With `may_undo`, it is refused if it would undo a match whose ID is not in that list."""

    may_undo: list[str] | None = None


class ResultChange(Change):
    """With a `version`, it is refused if the pairing has another by now."""

    version: StrictInt | None = None


class NewScore(ResultChange):
    """A match's score. A player's counts once the other has sent the same.

    With `disputes`, it takes the place of another score that her opponent has sent.
    """

    score: tuple[Points, Points]
    disputes: StrictBool = False


class ScoreEntry(NewScore):
    """The same, with its pairing."""

    kind: Literal["score"]
    pairing: str


class Walkover(ResultChange):
    """Give a match to one side, or to neither."""

    kind: Literal["walkover"]
    pairing: str
    winner: Annotated[StrictInt, Field(ge=0, le=1)] | None


class PairingChange(ResultChange):
    """Clear a match's result, or get it an online table."""

    kind: Literal["clear", "table"]
    pairing: str


class Entering(Change):
    """Add entrants."""

    kind: Literal["enter"]
    names: list[str]


class EntrantChange(Change):
    """Withdraw an entrant, undo that, or part her entry from its player."""

    kind: Literal["withdraw", "reinstate", "unlink"]
    entrant: StrictInt


class Renaming(Change):
    """Correct an entrant's name."""

    kind: Literal["rename"]
    entrant: StrictInt
    name: str


class Joining(Change):
    """Enter yourself, or ask to have an entry linked to you."""

    kind: Literal["join"]
    entrant: StrictInt | None = None


class PlayerChange(Change):
    """Answer a player's request, or end her being an organiser."""

    kind: Literal["approve", "decline", "remove_organiser"]
    player_id: str


class NewOrganiser(Change):
    """Make the player of this name an organiser too."""

    kind: Literal["add_organiser"]
    name: Annotated[str, Field(max_length=200)]


class RoundChange(Change):
    """Set a round's length, and its deadline in seconds since 1970."""

    kind: Literal["round"]
    draw: Draw
    round: StrictInt
    length: Length
    deadline: Annotated[float, Field(gt=0, lt=2**33)] | None


class TermsChange(Change):
    """Change the name, and before the draw the terms too."""

    kind: Literal["terms"]
    terms: TournamentTerms


class PhaseChange(Change):
    """Make the draw, end a league or Swiss as it stands, or undo that ending."""

    kind: Literal["start", "finish", "resume"]


class TakeOver(Change):
    """Become the organiser of a tournament whose own are all deleted or barred."""

    kind: Literal["take_over"]


TournamentAction = Annotated[
    ScoreEntry
    | Walkover
    | PairingChange
    | Entering
    | EntrantChange
    | Renaming
    | Joining
    | PlayerChange
    | NewOrganiser
    | RoundChange
    | TermsChange
    | PhaseChange
    | TakeOver,
    Field(discriminator="kind"),
]


class PastedNames(RequestModel):
    """A list of names, as it was pasted."""

    text: str


class ReportView(TypedDict):
    """A score that one side has sent, and the other has yet to confirm."""

    side: int
    score: tuple[int, int]


class PairingView(TypedDict):
    """A match. A bye or an unknown opponent has no name, and as its entrant 0 or null.

    `winner` is an index in `names`. `due` is whether it is the next match of both.
    """

    id: str
    round: int
    names: tuple[str | None, str | None]
    bots: tuple[bool, bool]
    score: tuple[int, int] | None
    draw: Draw
    slot: int
    entrants: tuple[int | None, int | None]
    length: int
    version: int
    outcome: Outcome | None
    winner: int | None
    due: bool
    board: int | None
    deadline: float | None
    report: ReportView | None
    table: str | None
    table_score: tuple[int, int] | None
    scheme: Scheme | None  # of the dice at that table


class StandingView(TypedDict):
    """An entrant's place. `player` is the ID of the player to whom her entry is linked."""

    name: str
    place: int
    entrant: int
    player: str | None
    bot: bool
    withdrawn: bool
    wins: int
    losses: int
    tie_break: int
    difference: int


class NamedPlayerView(TypedDict):
    """A player's ID and name."""

    id: str
    name: str
    bot: bool


class JoinRequestView(NamedPlayerView):
    """A player who asks to have an entry linked to her, or without one to enter late."""

    entrant: int | None


class TournamentSummary(TypedDict):
    """A tournament without its pairings. `winners` has several entrants if they are tied.

    `heirs` says who may take it over, if none of its organisers is left.
    """

    id: str
    name: str
    phase: Phase
    revision: int
    created_at: float
    terms: Terms
    organisers: list[NamedPlayerView]
    requests: list[JoinRequestView]
    heirs: Heirs | None
    standings: list[StandingView]
    winners: list[int]
    consolation_winner: int | None


class TournamentView(TournamentSummary):
    """A tournament. It is the same for everybody."""

    pairings: list[PairingView]


class TournamentChanges(TournamentView):
    """A tournament with only those pairings that have changed `since` a revision.

    The others' `names` and `bots` follow from the standings. `due` has the IDs of all that are due.
    """

    since: int
    due: list[str]


class ListedTournamentView(TypedDict):
    """A line in the list of tournaments. `winners` are names, and `bots` the bots among them."""

    id: str
    name: str
    format: Format
    phase: Phase
    created_at: float
    entrants: int
    winners: list[str]
    bots: list[str]


class LoggedMatch(TypedDict):
    """A match as it was when a change was made. `entrants` are IDs."""

    draw: Draw
    round: int
    entrants: tuple[int | None, int | None]
    outcome: Outcome | None
    winner: int | None
    score: tuple[int, int] | None


class LogEntry(TypedDict):
    """What a change did. `was` is the result that it replaced, and `player` whom it concerns."""

    kind: str
    match: NotRequired[LoggedMatch]
    was: NotRequired[LoggedMatch]
    undone: NotRequired[list[LoggedMatch]]
    entrants: NotRequired[list[int]]
    player: NotRequired[str]
    round: NotRequired[int]
    length: NotRequired[int]
    deadline: NotRequired[float | None]


class LogLineView(TypedDict):
    """A change, with the names that it needs. `by` is null if nobody made it.

    `bots` has those of its names that are bots'.
    """

    at: float
    by: str | None
    entry: LogEntry
    player: str | None
    names: dict[int, str]
    bots: list[str]
