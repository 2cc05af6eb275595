"""The JSON of the owner's page."""

from typing import Annotated

from pydantic import Field, StringConstraints
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.tournaments.schemas.views import ListedTournamentView


class ByOwner(RequestModel):
    """A request with the owner's key, which is secret, so in a body. His browser needs none."""

    key: str = ""


class Search(ByOwner):
    """The first players, tournaments or seasons whose names have `search` in them."""

    search: str = ""
    limit: Annotated[int, Field(ge=1, lt=2**31)] = 50


class AboutMember(ByOwner):
    """A request about one player."""

    player: Annotated[str, StringConstraints(pattern="^[0-9a-f]+$")]


class MemberChange(AboutMember):
    """What is left out stays as it is."""

    name: str | None = None
    barred: bool | None = None
    bot: bool | None = None


class TournamentChange(ByOwner):
    """What is left out stays as it is. `organiser` is the name of a player."""

    id: str
    void: bool | None = None
    organiser: Annotated[str, Field(max_length=200)] | None = None


class SeasonAppointment(ByOwner):
    """`organiser` is the name of a player."""

    id: str
    organiser: Annotated[str, Field(max_length=200)]


class ClubChange(ByOwner):
    """What is left out stays as it is."""

    by_invitation: bool | None = None
    withdraw_invitations: bool = False


class AccessChange(ByOwner):
    """What is left out stays as it is. An empty `public_url` removes it."""

    network: bool | None = None
    public_url: str | None = None


class AccessView(TypedDict):
    """The server's URLs for others. One that `is_set` was decided at the server's start."""

    network: list[str]
    network_is_set: bool
    public_link: str | None
    public_url_is_set: bool
    port: int


class BrowserView(TypedDict):
    """Whether the browser that asks is the owner's."""

    is_owner: bool


class MemberView(TypedDict):
    """A player, and when she last opened the page."""

    player: PlayerView
    barred: bool
    seen_at: float


class ClubView(TypedDict):
    """How one joins, and the numbers of players and of unused invitations."""

    by_invitation: bool
    players: int
    invitations: int


class RecountView(TypedDict):
    """The number of rated matches that were counted."""

    matches: int


class OrganisersView(TypedDict):
    """The names of the organisers. It is `orphaned` if they are all deleted or barred."""

    organisers: list[str]
    orphaned: bool


class OverseenTournamentView(ListedTournamentView, OrganisersView):
    """A line in the list of tournaments. Of a `deleted` one, only rated results are left."""

    deleted: bool


class OverseenSeasonView(OrganisersView):
    """A line in the list of seasons."""

    id: str
    name: str
    created_at: float
