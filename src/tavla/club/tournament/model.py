"""A tournament's terms, entrants and pairings."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from tavla.formats.setup import ClockSetup

Format = Literal["knockout", "league", "swiss"]
Draw = Literal["main", "consolation"]
Outcome = Literal["played", "walkover", "withdrawal", "bye", "unplayed"]
"""A match is `unplayed` if it was still open when its tournament was ended early."""
Score = tuple[int, int]
Side = int | None
"""An entrant's ID, BYE, or None while it is not known who comes."""

BYE = 0
MAX_ENTRANTS = 256


@dataclass(frozen=True)
class Terms:
    """How a tournament is played. An option of another format has no effect."""

    format: Format
    length: int
    semi_final_length: int | None = None  # from the semi-finals of a knockout on
    consolation: bool = False
    seeded: bool = False  # a knockout's draw, by the order of entry
    double: bool = False  # a league
    rounds: int | None = None  # of Swiss; by default enough to leave one entrant unbeaten
    hit_and_run: bool = False
    rated: bool = True
    online: bool = False
    clock: ClockSetup | None = None


class Entrant(NamedTuple):
    """One who leaves before the draw is `removed`, and is kept only for the log."""

    id: int
    name: str
    player_id: str | None = None
    status: Literal["in", "withdrawn", "removed"] = "in"


class Pairing(NamedTuple):
    """A match, or the place for one. `version` changes with its sides and with its result."""

    id: str
    draw: Draw
    round: int
    slot: int
    sides: tuple[Side, Side]
    length: int
    version: int
    outcome: Outcome | None = None
    winner: int | None = None  # an index in `sides`; with an outcome, None is for neither
    score: Score | None = None
    report: tuple[int, int, int] | None = None  # a side, and the score that the other must confirm
    board: int | None = None
    deadline: float | None = None
    table_id: str | None = None
    table_score: Score | None = None  # so far

    @property
    def is_match(self) -> bool:
        """Whether it has two entrants."""
        return all(self.sides)

    @property
    def is_open(self) -> bool:
        """Whether it can be played now."""
        return self.outcome is None and self.is_match

    @property
    def is_decided(self) -> bool:
        """Whether it has a result that counts in the standings."""
        return self.outcome not in (None, "unplayed")

    @property
    def has_begun(self) -> bool:
        """Whether its players are known to have played, or to have been called to play."""
        return self.outcome in ("played", "walkover") or bool(self.table_id or self.report)

    @property
    def advancing(self) -> Side:
        """Who goes on from it."""
        if not self.is_decided:
            return None
        return BYE if self.winner is None else self.sides[self.winner]


@dataclass
class Tournament:
    """The functions in `changes` alter it in place. All its chance follows from `seed`.

    `order` is the entrants as they were drawn: for a knockout the first round, with its byes.
    """

    terms: Terms
    seed: int
    revision: int = 0
    entrants: dict[int, Entrant] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    pairings: dict[str, Pairing] = field(default_factory=dict)

    def successor(self) -> "Tournament":
        """A copy to change, with the next revision."""
        entrants, pairings = dict(self.entrants), dict(self.pairings)
        return replace(self, revision=self.revision + 1, entrants=entrants, pairings=pairings)

    @property
    def phase(self) -> Literal["entry", "running", "over"]:
        """A correction can make one that is over run again."""
        if not self.order:
            return "entry"
        return "over" if all(p.outcome for p in self.pairings.values()) else "running"

    @property
    def is_ended_early(self) -> bool:
        """Whether it is over with matches left unplayed."""
        return any(pairing.outcome == "unplayed" for pairing in self.pairings.values())

    @property
    def last_round(self) -> int:
        """The highest round that has been drawn."""
        return max((pairing.round for pairing in self.pairings.values()), default=0)

    def listed(self) -> list[Entrant]:
        """The entrants, with those who have withdrawn since the draw, in the order of entry."""
        return [entrant for entrant in self.entrants.values() if entrant.status != "removed"]

    def active(self) -> list[int]:
        """The entrants who have not left, in the order of entry."""
        return [entrant.id for entrant in self.entrants.values() if entrant.status == "in"]

    def chance(self, purpose: object) -> random.Random:
        """The same numbers for the same purpose, so a change can be shown before it is made."""
        return random.Random(f"{self.seed} {purpose}")

    def in_order(self) -> list[Pairing]:
        """The pairings by round, with the main draw first in each."""
        return sorted(self.pairings.values(), key=lambda p: (p.round, p.draw != "main", p.slot))

    def due(self) -> Iterator[Pairing]:
        """The open pairings that are the next for both of their players."""
        taken: set[Side] = set()
        for pairing in self.in_order():
            if pairing.is_open:
                if taken.isdisjoint(pairing.sides):
                    yield pairing
                taken.update(pairing.sides)

    def put(self, pairing: Pairing) -> Pairing:
        """Store a pairing. It is decided here if it has a bye, or an entrant who has withdrawn."""
        if pairing.outcome is None and None not in pairing.sides:
            present = [n for n, side in enumerate(pairing.sides) if side]
            if pairing.is_match:
                present = [n for n in present if self._is_in(pairing.sides[n])]
            if len(present) < len(pairing.sides):
                outcome: Outcome = "withdrawal" if pairing.is_match else "bye"
                winner = present[0] if present else None
                pairing = pairing._replace(
                    outcome=outcome, winner=winner, report=None, version=self.revision
                )
        self.pairings[pairing.id] = pairing
        return pairing

    def pair(self, number: int, slot: int, sides: tuple[int, int]) -> None:
        """Add a pairing to a round of a league or of Swiss."""
        name = "{}-{}-{}".format(number, *sides)
        self.put(Pairing(name, "main", number, slot, sides, self.terms.length, self.revision))

    def _is_in(self, side: Side) -> bool:
        return side is not None and self.entrants[side].status == "in"
