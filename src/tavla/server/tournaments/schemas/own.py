"""What one player has in all her tournaments."""

from typing import Literal

from typing_extensions import TypedDict

from tavla.club.tournament.model import Draw, Score
from tavla.formats.setup import ClockSetup
from tavla.server.tournaments.schemas.actions import Answer


class OwnPairingView(TypedDict):
    """An open pairing from one player's side. `opponent` is empty if she has deleted herself.

    It `awaits` her to play the match, or to confirm the score in `report`, where hers is first.
    """

    tournament: str
    tournament_name: str
    id: str
    version: int
    draw: Draw
    round: int
    length: int
    hit_and_run: bool
    clock: ClockSetup | None
    side: int  # hers, in the pairing
    name: str  # of her entry
    opponent: str
    opponent_is_bot: bool
    board: int | None
    deadline: float | None
    table: str | None
    online: bool
    report: Score | None
    is_reported: bool  # by either player
    awaits: Literal["match", "score"] | None


class OwnScoreView(TypedDict):
    """A `RatedScoreView` from one player's side, with her points first.

    `tournament_name` is null once that is deleted, and `opponent` is empty once she is.
    """

    tournament: str
    tournament_name: str | None
    id: str
    version: int
    entered_at: float
    length: int
    score: Score
    opponent: str
    opponent_is_bot: bool
    answer: Answer | None
    counts: bool
    overruled: bool
    may_dispute: bool


class NoticeView(TypedDict):
    """A tournament that `awaits` a player's consent to its terms, or her review of some `scores`.

    Those are her recent losses that another has entered, and her wins that are overruled.
    `version` changes when there is something new.
    """

    awaits: Literal["consent", "review"]
    tournament: str
    tournament_name: str
    version: int
    scores: list[OwnScoreView]
