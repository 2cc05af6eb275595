"""How a table is set up. Only the name of an invited player comes later."""

from typing import Annotated

from pydantic import Field, StrictBool, StrictInt, StringConstraints

from tavla.rules.errors import TavlaError
from tavla.rules.match import DEFAULT_LENGTH, first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import MatchState
from tavla.server.schemas import RequestModel

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=30, pattern=r"^\P{Cc}*$")]


class Seat(RequestModel):
    """The visitor who sets up the table; with a `level` the computer; with `invite` a guest."""

    name: Name = ""
    level: Annotated[StrictInt, Field(ge=1, le=5)] | None = None
    invite: StrictBool = False


class ClockSetup(RequestModel):
    """The seconds that each turn has free, and each player's reserve for a game."""

    delay: Annotated[StrictInt, Field(ge=0, le=600)]
    reserve: Annotated[StrictInt, Field(ge=1, le=86_400)]


class Setup(RequestModel):
    """Who plays, to how many points, by which rules and on whose dice.

    From a `start` position, seat 0 rolls first. A `clock` needs an invited seat. At a
    `teaching` table, players by link may ask the engine and take plays back.
    """

    seats: tuple[Seat, Seat]
    length: StrictInt = DEFAULT_LENGTH
    hit_and_run: StrictBool = False
    typed_dice: StrictBool = False
    start: str | None = None
    clock: ClockSetup | None = None
    teaching: StrictBool = False

    @property
    def by_link(self) -> bool:
        """Whether two different visitors play."""
        return self.seats[0].invite or self.seats[1].invite

    @property
    def allows_help(self) -> bool:
        """Whether the engine may be asked before the match is over."""
        return self.teaching or not self.by_link

    def check(self) -> None:
        """Refuse options that do not go together."""
        if all(seat.level or seat.invite for seat in self.seats):
            raise TavlaError.of("setup_no_host")
        if self.by_link and (self.typed_dice or any(seat.level for seat in self.seats)):
            raise TavlaError.of("setup_link")
        if self.clock and not self.by_link:
            raise TavlaError.of("setup_clock")

    def first_state(self) -> MatchState:
        """The match before its first event."""
        start = None if self.start is None else Position.from_id(self.start)
        return first_state(Rules(hit_and_run=self.hit_and_run), self.length, start)
