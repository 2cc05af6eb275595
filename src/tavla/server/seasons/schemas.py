"""The JSON of seasons. docs/seasons.md describes the public part."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictFloat, StrictInt
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel
from tavla.club.season.model import Scoring, Status
from tavla.club.tournament.model import Format, Terms
from tavla.server.tournaments.schemas.actions import RepeatKey
from tavla.server.tournaments.schemas.views import NamedPlayerView, Phase

Points = StrictFloat | StrictInt
"""A number with at most two decimals. The union keeps 10 from being written as 10.0."""


class SeasonTerms(RequestModel):
    """A night gives `attendance`, and `points` for its first places. The `best` nights count."""

    name: str
    points: tuple[Points, ...] = Scoring.points
    attendance: Points = Scoring.attendance
    best: StrictInt | None = None
    listed: StrictBool = False


class NewSeason(SeasonTerms):
    """It has these `members`, and those of the `earlier` season, which its maker organises too.

    A request with the same `key` gives the same season again.
    """

    members: list[str] = Field(default_factory=list)
    earlier: str | None = None
    key: RepeatKey | None = None


class SeasonTermsChange(SeasonTerms):
    """Change the terms that are given. The others stay, so that two organisers undo nothing."""

    kind: Literal["terms"]
    name: str = ""


class Adding(RequestModel):
    """Add members. A guest of such a name becomes one, and one who had retired is back."""

    kind: Literal["add"]
    names: list[str]


class MemberChange(RequestModel):
    """Anyone may `ask` to be linked. A linked member may `unlink` or `anonymise` herself.

    `unmerge` names the spelling that was merged.
    """

    kind: Literal["ask", "unlink", "anonymise", "remove", "unmerge"]
    member: StrictInt


class MemberRenaming(RequestModel):
    """Correct a member's name."""

    kind: Literal["rename"]
    member: StrictInt
    name: str


class StatusChange(RequestModel):
    """Retire a member, or make her a member or a guest."""

    kind: Literal["status"]
    member: StrictInt
    status: Status


class Merging(RequestModel):
    """Make a member another spelling of a second one, whose name stays. A member stays one."""

    kind: Literal["merge"]
    member: StrictInt
    into: StrictInt


class Approval(RequestModel):
    """Link a player to a member, if that is still what she asks for."""

    kind: Literal["approve"]
    player_id: str
    member: StrictInt


class SeasonPlayerChange(RequestModel):
    """Drop a player's request, which she may do too, or end her being an organiser."""

    kind: Literal["decline", "remove_organiser"]
    player_id: str


class NewSeasonOrganiser(RequestModel):
    """Make the player of this name an organiser too."""

    kind: Literal["add_organiser"]
    name: Annotated[str, Field(max_length=200)]


SeasonAction = Annotated[
    SeasonTermsChange
    | Adding
    | MemberChange
    | MemberRenaming
    | StatusChange
    | Merging
    | Approval
    | SeasonPlayerChange
    | NewSeasonOrganiser,
    Field(discriminator="kind"),
]


class MemberName(TypedDict):
    """A member or a guest. `name` is empty if she is anonymous."""

    member: int
    name: str
    status: Status
    bot: bool


class SeasonMemberView(MemberName):
    """A row of the table. A guest has no `place`. `player` is the one to whom she is linked.

    `podium` is how often she came first, second and third, and `rating` is her club rating.
    """

    place: int | None
    points: Points
    nights: int
    counted: int
    podium: list[int]
    wins: int
    losses: int
    rating: float
    experience: int
    player: str | None


class SeasonView(TypedDict):
    """A season's terms and its table, the best first. It is the same for everybody."""

    id: str
    name: str
    revision: int
    created_at: float
    points: list[Points]
    attendance: Points
    best: int | None
    listed: bool
    organisers: list[NamedPlayerView]
    standings: list[SeasonMemberView]


class NightView(TypedDict):
    """A night. It `counts` once its places are final, unless the owner has made it `void`."""

    id: str
    name: str
    created_at: float
    format: Format
    phase: Phase
    counts: bool
    void: bool
    entrants: int
    winners: list[MemberName]


class SpellingView(TypedDict):
    """A `member` who is merged, and the one in the table `into` whom."""

    member: int
    name: str
    into: int


class LinkRequestView(NamedPlayerView):
    """A player who asks to be linked to a member."""

    member: int


class LastNightView(TypedDict):
    """What the next night is made from. `members` has those who came, guests too, as entered."""

    name: str
    terms: Terms
    members: list[int]


class SeasonPage(SeasonView):
    """A season as one visitor sees it, with its nights, the latest first.

    `spellings`, `last_night` and others' `requests` are for its organisers alone.
    """

    guests: list[SeasonMemberView]
    nights: list[NightView]
    spellings: list[SpellingView]
    requests: list[LinkRequestView]
    last_night: LastNightView | None


class OwnNightView(NightView):
    """A night with a member's result, and whether that is among her best, which are `counted`."""

    place: int
    points: Points
    counted: bool


class OwnMatchView(TypedDict):
    """Her score comes first, and `rating` is hers afterwards. `night` is an index in `played`."""

    night: int
    opponent: MemberName
    length: int
    score: tuple[int, int]
    rating: float
    change: float


class MemberOpponentView(MemberName):
    """Somebody whom a member has played, with her matches won and lost."""

    won: int
    lost: int


class MemberPage(SeasonMemberView):
    """Her nights and matches come in their order, and her opponents the most frequent first."""

    first_rating: float
    played: list[OwnNightView]
    matches: list[OwnMatchView]
    opponents: list[MemberOpponentView]


class ListedSeasonView(TypedDict):
    """A line in the list of seasons. `place` is the visitor's, and `requests` wait for her."""

    id: str
    name: str
    created_at: float
    members: int
    nights: int
    leaders: list[MemberName]
    organises: bool
    place: int | None
    requests: int
