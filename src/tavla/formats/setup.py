"""How a match is set up. Records, the API and the database all use this one form.

These are plain dataclasses, so that reading a record needs no pydantic. Their `metadata` and
`__pydantic_config__` are the checks that pydantic applies when the server reads a setup.
"""

from dataclasses import dataclass, field

from tavla.rules.match import DEFAULT_LENGTH, first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import MatchState

LEVELS = range(1, 6)  # of the computer
MAX_NAME_LENGTH = 30
NAME_PATTERN = r"^\P{Cc}*$"  # no control characters

_STRICT = {"strict": True}
_CONFIG = {"extra": "forbid", "json_schema_serialization_defaults_required": True}


@dataclass(frozen=True)
class Seat:
    """The visitor who sets up the table; with a `level` the computer; with `invite` a guest."""

    __pydantic_config__ = _CONFIG | {"str_strip_whitespace": True}

    name: str = field(default="", metadata={"max_length": MAX_NAME_LENGTH, "pattern": NAME_PATTERN})
    level: int | None = field(default=None, metadata=_STRICT | {"ge": 1, "le": LEVELS[-1]})
    invite: bool = field(default=False, metadata=_STRICT)


@dataclass(frozen=True)
class ClockSetup:
    """The seconds that each turn has free, and each player's reserve for a game."""

    __pydantic_config__ = _CONFIG

    delay: int = field(metadata=_STRICT | {"ge": 0, "le": 600})
    reserve: int = field(metadata=_STRICT | {"ge": 1, "le": 86_400})


@dataclass(frozen=True)
class Setup:
    """Who plays, to how many points, by which rules and on whose dice.

    From a `start` position, seat 0 rolls first. A `clock` needs an invited seat. At a
    `teaching` table, players by link may ask the engine and take plays back. A `slow` table may
    last days: it has no clock, and nobody can claim from a player who is away. A `start_score`
    gives the seats points in advance, and is not for a table by link.
    """

    __pydantic_config__ = _CONFIG

    seats: tuple[Seat, Seat]
    length: int = field(default=DEFAULT_LENGTH, metadata=_STRICT)
    hit_and_run: bool = field(default=False, metadata=_STRICT)
    typed_dice: bool = field(default=False, metadata=_STRICT)
    start: str | None = None
    clock: ClockSetup | None = None
    teaching: bool = field(default=False, metadata=_STRICT)
    slow: bool = field(default=False, metadata=_STRICT)
    start_score: tuple[int, int] | None = None

    @property
    def by_link(self) -> bool:
        """Whether two different visitors play."""
        return self.seats[0].invite or self.seats[1].invite

    @property
    def allows_help(self) -> bool:
        """Whether the engine may be asked before the match is over."""
        return self.teaching or not self.by_link

    def first_state(self) -> MatchState:
        """The match before its first event."""
        start = None if self.start is None else Position.from_id(self.start)
        rules = Rules(hit_and_run=self.hit_and_run)
        return first_state(rules, self.length, start, self.start_score or (0, 0))
