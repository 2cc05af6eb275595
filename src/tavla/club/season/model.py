"""A season's scoring, its members, and what it keeps of each night."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tavla.club.entrant_names import member_key
from tavla.club.rating import Standing
from tavla.club.tournament.model import MAX_ENTRANTS
from tavla.rules.errors import TavlaError

Status = Literal["member", "retired", "guest"]
"""One who has `retired` keeps her row in the table. A `guest` has none."""

MAX_MEMBERS = 2000  # with guests and merged spellings
MAX_SPELLINGS = 20  # of one member
MAX_NIGHTS = 500
MAX_POINTS = 10_000


def rounded(points: float) -> float:
    """Points to two decimals, so that equal sums compare equal. Whole ones are an `int`."""
    points = round(points, 2)
    return int(points) if points == int(points) else points


@dataclass(frozen=True)
class Scoring:
    """What a night gives for each place from the first on, and for coming."""

    points: tuple[float, ...] = (10, 6, 3)
    attendance: float = 1
    best: int | None = None  # how many of a member's nights count, if not all

    def __post_init__(self) -> None:
        if len(self.points) > MAX_ENTRANTS:
            raise TavlaError.of("points_many", most=MAX_ENTRANTS)
        for value in (*self.points, self.attendance):
            if not 0 <= value <= MAX_POINTS or value != rounded(value):
                raise TavlaError.of("points_range", most=MAX_POINTS)
        for place, (higher, lower) in enumerate(itertools.pairwise(self.points), 2):
            if lower > higher:
                raise TavlaError.of("points_rising", place=place, above=place - 1)
        if self.best is not None and not 1 <= self.best <= MAX_NIGHTS:
            raise TavlaError.of("best_range", most=MAX_NIGHTS)

    def of_place(self, place: int) -> float:
        """What a night gives for this place, with the points for coming."""
        for_place = self.points[place - 1] if place <= len(self.points) else 0
        return rounded(self.attendance + for_place)


class Member(NamedTuple):
    """One spelling of a person. Her nights keep its `id` when it is merged into another.

    `person` is the same in each season that has taken her over. `rating` and `experience` are
    those with which she came. `named_after` is the player whose name she has, unless it was typed.
    """

    id: int
    name: str  # empty once she is anonymous
    person: str
    status: Status = "member"
    player_id: str | None = None
    merged_into: int | None = None
    rating: float = Standing().rating
    experience: int = 0
    named_after: str | None = None


class Match(NamedTuple):
    """A match that was played, between two members."""

    winner: int
    loser: int
    length: int
    winners_score: int
    losers_score: int


class Night(NamedTuple):
    """A night whose places are final. It has the IDs under which its members were entered."""

    id: str
    created_at: float
    places: Sequence[Sequence[int]]  # each a member and her place
    matches: Sequence[Sequence[int]]  # each with the fields of a `Match`, in order
    winners: Sequence[int]


class Total(NamedTuple):
    """What a member's nights add up to. Those whom no tie-break parts have the same `rank`."""

    rank: int
    points: float
    nights: int
    podium: Sequence[int]  # how often she came first, second and third
    wins: int
    losses: int
    rating: float
    experience: int


@dataclass
class Season:
    """The functions in `members` alter it in place.

    `requests` has, by player, the member to whom she asks to be linked. `totals` has those who
    have a night, and follows from the rest.
    """

    id: str
    created_at: float
    name: str
    scoring: Scoring = field(default_factory=Scoring)
    listed: bool = False
    revision: int = 0
    organisers: frozenset[str] = frozenset()
    members: dict[int, Member] = field(default_factory=dict)
    last_member: int = 0  # the ID of one who is removed is not used again
    requests: dict[str, int] = field(default_factory=dict)
    totals: Mapping[int, Total] = field(default_factory=dict)
    founder: str | None = None  # the player who has set it up

    def successor(self) -> "Season":
        """A copy to change, with the next revision."""
        members, requests = dict(self.members), dict(self.requests)
        return replace(self, revision=self.revision + 1, members=members, requests=requests)

    def main(self, member_id: int) -> Member:
        """A member, or the one into whom she is merged."""
        member = self.members[member_id]
        while member.merged_into:
            member = self.members[member.merged_into]
        return member

    def main_ids(self) -> dict[int, int]:
        """For each member, the ID of her `main` one."""
        return {one: self.main(one).id for one in self.members}

    def people(self) -> Iterator[Member]:
        """The members and guests who are not merged into another."""
        return (member for member in self.members.values() if not member.merged_into)

    def spellings(self, member_id: int) -> list[Member]:
        """A member's `main` one, and all who are merged into that."""
        main = self.main(member_id).id
        return [member for member in self.members.values() if self.main(member.id).id == main]

    def by_key(self) -> dict[str, Member]:
        """The members by `member_key`. A player who renames herself takes nobody's typed name."""
        typed_last = sorted(self.members.values(), key=lambda member: not member.named_after)
        return {member_key(member.name): member for member in typed_last if member.name}

    def named(self, name: str) -> Member | None:
        """The member of this name. She may be merged into another."""
        return self.by_key().get(member_key(name))

    def member_of(self, player_id: str | None) -> Member | None:
        """The member who is linked to a player."""
        return next((m for m in self.people() if player_id and m.player_id == player_id), None)

    def put(self, member: Member) -> Member:
        """Store a member."""
        self.members[member.id] = member
        return member
