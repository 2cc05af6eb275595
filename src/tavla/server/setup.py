"""How a table is set up. It never changes afterwards."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, StringConstraints

from tavla.rules.match import DEFAULT_LENGTH, first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import MatchState

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=30, pattern=r"^\P{Cc}*$")]


class Checked(BaseModel):
    """Input from outside: an unknown field is a mistake, not something to pass over."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Seat(Checked):
    """A person, or with a level the computer."""

    name: Name = ""
    level: Annotated[StrictInt, Field(ge=1, le=5)] | None = None


class Setup(Checked):
    """Who plays, to how many points, by which rules and on whose dice."""

    seats: tuple[Seat, Seat]
    length: StrictInt = DEFAULT_LENGTH
    hit_and_run: StrictBool = False
    typed_dice: StrictBool = False
    start: str | None = None

    def first_state(self) -> MatchState:
        """The match before its first event."""
        start = None if self.start is None else Position.from_id(self.start)
        return first_state(Rules(hit_and_run=self.hit_and_run), self.length, start)
