"""A tournament as everybody sees it, and the lists of tournaments."""

from typing import Literal

from typing_extensions import TypedDict

from tavla.club.tournament.model import Draw, Format, Outcome, Terms
from tavla.server.tournaments.schemas.actions import Answer
from tavla.table.state import Scheme

Phase = Literal["entry", "running", "over"]
Heirs = Literal["entrants", "owner"]


class ReportView(TypedDict):
    """A score that one side has sent, and the other has yet to confirm."""

    side: int
    score: tuple[int, int]


class RatedScoreView(TypedDict):
    """A score from a real board between two linked players, and what each has said of it.

    It `counts` for their ratings if both have `agreed` to the terms and neither disputes it. It is
    `overruled` if the match has had another result since: its loser has accepted it, so it counts
    until its winner disputes it.
    """

    id: str
    version: int
    score: tuple[int, int]
    players: tuple[str | None, str | None]  # null once she is unlinked
    answers: tuple[Answer | None, Answer | None]
    agreed: bool
    counts: bool
    overruled: bool


class PairingView(TypedDict):
    """A match. A bye or an unknown opponent has no name, and as its entrant 0 or null.

    `winner` is an index in `names`. `due` is whether it is the next match of both. A result
    `stands` if it was played online, and nobody can change it.
    """

    id: str
    round: int
    names: tuple[str | None, str | None]
    bots: tuple[bool, bool]
    score: tuple[int, int] | None
    draw: Draw
    group: int | None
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
    stands: bool
    rated_score: RatedScoreView | None


class StandingView(TypedDict):
    """An entrant's place. `player` is the ID of the player to whom her entry is linked.

    Her matches are unrated while she `must_agree` to the terms. In a night she is a `member`.
    """

    name: str
    place: int
    entrant: int
    player: str | None
    bot: bool
    must_agree: bool
    member: int | None
    guest: bool
    group: int | None
    group_place: int | None
    advances: bool  # from her group to the knockout
    by_lot: bool  # a lot has parted her from her equals in the group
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


class NamedSeasonView(TypedDict):
    """The season of which a tournament is a night."""

    id: str
    name: str


class TournamentSummary(TypedDict):
    """A tournament without its pairings. `winners` has several entrants if they are tied.

    `heirs` says who can give it an organiser, if none is left. `terms_version` changes whenever
    its players have to agree again.
    """

    id: str
    name: str
    phase: Phase
    revision: int
    created_at: float
    terms: Terms
    terms_version: int
    season: NamedSeasonView | None
    listed: bool
    void: bool
    organisers: list[NamedPlayerView]
    requests: list[JoinRequestView]
    heirs: Heirs | None
    standings: list[StandingView]
    winners: list[int]
    consolation_winner: int | None
    # By first pairing after the groups: the group, and the place in it, that each side comes from.
    origins: dict[str, tuple[tuple[int, int] | None, tuple[int, int] | None]]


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
    listed: bool
    void: bool
    season_name: str | None


class DeletionView(TypedDict):
    """What deleting a tournament would do.

    Of its rated results, those that were played online or accepted by their losers are `kept`, and
    the others `removed`. `tables` are the online matches that would no longer count for it.
    """

    entrants: int
    results: int
    kept: int
    removed: int
    tables: int
    counts_in_season: bool
