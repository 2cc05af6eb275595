"""The requests that make and change a tournament."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from tavla.api.schemas import RequestModel
from tavla.club.tournament.model import Draw, Format, Terms
from tavla.club.tournament.swiss import MAX_ROUNDS
from tavla.formats.setup import ClockSetup
from tavla.rules.match import DEFAULT_LENGTH, MAX_LENGTH

Length = Annotated[StrictInt, Field(ge=1, le=MAX_LENGTH)]
Points = Annotated[StrictInt, Field(ge=-999, le=999)]
MemberId = Annotated[StrictInt, Field(ge=1, lt=2**31)]
RepeatKey = Annotated[str, Field(min_length=16, max_length=200)]
"""A random text, by which the repeat of a request is known. The new ID follows from it."""
Answer = Literal["accept", "dispute"]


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
    groups: Annotated[StrictInt, Field(ge=1, le=128)] | None = None
    advancing: Annotated[StrictInt, Field(ge=1, le=128)] = 2

    def terms(self) -> Terms:
        """All but the name."""
        return Terms(**{name: getattr(self, name) for name in Terms.__dataclass_fields__})


class NewTournament(TournamentTerms):
    """Its maker is its organiser. With `seeded`, the first entrant is the first seed.

    A night of a `season` has that season's organisers, and is listed if the season is. Its
    `members` are entered first, and its `guests` last. A repeat with the same random `key` gives
    the same tournament.
    """

    entrants: list[str] = Field(default_factory=list)
    listed: StrictBool | None = None
    season: Annotated[str, Field(min_length=1)] | None = None
    members: list[MemberId] = Field(default_factory=list)
    guests: list[str] = Field(default_factory=list)
    key: RepeatKey | None = None


class Action(RequestModel):
    """With `may_undo`, it is refused if it would undo a match whose ID is not in that list.

    With `keep_round`, a correction leaves the next round as it was drawn.
    """

    may_undo: list[str] | None = None
    keep_round: StrictBool = False


class ResultChange(Action):
    """With a `version`, it is refused if the pairing has another by now."""

    version: StrictInt | None = None


class NewScore(ResultChange):
    """A match's score. A player's counts once the other has sent the same.

    With `disputes`, it takes the place of another score that her opponent has sent. Once
    the match has its result, the same score accepts that, and another with `disputes` disputes it.
    """

    score: tuple[Points, Points]
    disputes: StrictBool = False


class ScoreEntry(NewScore):
    """A match's score, with the ID of its pairing."""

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


class Entering(Action):
    """Add entrants. A night also takes its season's `members`, and `guests`."""

    kind: Literal["enter"]
    names: list[str] = Field(default_factory=list)
    members: list[MemberId] = Field(default_factory=list)
    guests: list[str] = Field(default_factory=list)


class EntrantChange(Action):
    """Withdraw an entrant, undo that, or part her entry from its player."""

    kind: Literal["withdraw", "reinstate", "unlink"]
    entrant: StrictInt


class Renaming(Action):
    """Correct an entrant's name. In a night that renames her member, or chooses another."""

    kind: Literal["rename"]
    entrant: StrictInt
    name: str


class Joining(Action):
    """Enter yourself, or ask to have an entry linked to you.

    You agree to the terms by this, unless they are no longer those of `terms_version`.
    """

    kind: Literal["join"]
    entrant: StrictInt | None = None
    terms_version: StrictInt | None = None


class Agreeing(Action):
    """Have your matches rated under the terms of this version."""

    kind: Literal["agree"]
    terms_version: StrictInt


class Listing(Action):
    """Show the tournament in the club's list, or only to those who have its link."""

    kind: Literal["list"]
    listed: StrictBool


class PlayerChange(Action):
    """Answer a player's request, or end her being an organiser."""

    kind: Literal["approve", "decline", "remove_organiser"]
    player_id: str


class NewOrganiser(Action):
    """Make the player of this name an organiser too."""

    kind: Literal["add_organiser"]
    name: Annotated[str, Field(max_length=200)]


class RoundChange(Action):
    """Set a round's length, and its deadline in seconds since 1970."""

    kind: Literal["round"]
    draw: Draw
    round: StrictInt
    length: Length
    deadline: Annotated[float, Field(gt=0, lt=2**33)] | None


class TermsChange(Action):
    """Change the name, and before the draw the terms too."""

    kind: Literal["terms"]
    terms: TournamentTerms


class PhaseChange(Action):
    """Make the draw, end the tournament as it stands, or undo that ending."""

    kind: Literal["start", "finish", "resume"]


class TakeOver(Action):
    """As a linked entrant, become the organiser once all others are deleted or barred."""

    kind: Literal["take_over"]


TournamentAction = Annotated[
    ScoreEntry
    | Walkover
    | PairingChange
    | Entering
    | EntrantChange
    | Renaming
    | Joining
    | Agreeing
    | Listing
    | PlayerChange
    | NewOrganiser
    | RoundChange
    | TermsChange
    | PhaseChange
    | TakeOver,
    Field(discriminator="kind"),
]


class Answering(RequestModel):
    """Accept or dispute some of your rated scores in one tournament, also in a deleted one.

    `scores` has the `version` of each, by its ID.
    """

    tournament: str
    answer: Answer
    scores: dict[str, StrictInt]
