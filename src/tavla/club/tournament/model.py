"""A tournament's terms, entrants and pairings."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from tavla.formats.setup import ClockSetup

Format = Literal["knockout", "league", "swiss", "groups"]
Draw = Literal["main", "consolation", "group"]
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
    seeded: bool = False  # a knockout or the groups, by the order of entry
    double: bool = False  # a league or the groups
    rounds: int | None = None  # of Swiss; by default enough to leave one entrant unbeaten
    hit_and_run: bool = False
    rated: bool = True
    online: bool = False
    clock: ClockSetup | None = None
    groups: int | None = None  # by default enough for about four in each
    advancing: int = 2  # from each group


class Entrant(NamedTuple):
    """One who leaves before the draw is `removed`, and is kept only for the log.

    `named_after` is the player whose name she has, unless it was typed in.
    """

    id: int
    name: str
    player_id: str | None = None
    status: Literal["in", "withdrawn", "removed"] = "in"
    named_after: str | None = None
    member_id: int | None = None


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

    def position(self) -> tuple[int, bool, int]:
        """The key that sorts pairings by round, with the main draw first in each."""
        return self.round, self.draw != "main", self.slot

    def urgency(self) -> tuple[object, ...]:
        """The key that sorts an entrant's open matches: she finishes the one that she is at."""
        return not self.table_score, not self.board, not self.table_id, *self.position()


class Record(NamedTuple):
    """What follows from one entrant's matches. Points count up to a match's length.

    If she is in a group, `beaten`, `lost_to` and `difference` count only its matches.
    """

    next: Pairing | None
    at_boards: list[Pairing]
    has_unplayed: bool
    has_come: bool  # she has played a match, or has won a walkover
    has_lost: bool
    beaten: list[Side]
    lost_to: list[Side]  # also where neither has won
    difference: int


class Pairings(dict[str, Pairing]):
    """Pairings by ID and by entrant, so that a result costs little in a league of 32,640 matches.

    Change it only by assigning and deleting items. `changed` has their IDs since it was copied.
    """

    def __init__(self) -> None:
        self.changed: set[str] = set()
        self._by_entrant: dict[Side, dict[str, Pairing]] = {}  # copies share the inner ones
        self._records: dict[Side, Record] = {}

    def copy(self) -> "Pairings":
        """The same pairings, of which none has changed."""
        copied = Pairings()
        copied.update(self)
        copied._by_entrant, copied._records = dict(self._by_entrant), dict(self._records)
        return copied

    def __setitem__(self, key: str, pairing: Pairing) -> None:
        if (old := self.get(key)) != pairing:
            self._index(key, old, pairing)
            super().__setitem__(key, pairing)

    def __delitem__(self, key: str) -> None:
        self._index(key, self.pop(key), None)

    def of(self, entrant: Side) -> list[Pairing]:
        """An entrant's pairings."""
        return list(self._by_entrant.get(entrant, {}).values())

    def record(self, entrant: Side) -> Record:
        """An entrant's record."""
        if entrant not in self._records:
            self._records[entrant] = _record(entrant, self.of(entrant))
        return self._records[entrant]

    def _index(self, key: str, old: Pairing | None, new: Pairing | None) -> None:
        self.changed.add(key)
        for side in filter(None, {*(old.sides if old else ()), *(new.sides if new else ())}):
            self._records.pop(side, None)
            own = self._by_entrant[side] = dict(self._by_entrant.get(side, {}))
            if new and side in new.sides:
                own[key] = new
            else:
                del own[key]


def _record(entrant: Side, pairings: list[Pairing]) -> Record:
    matches = [pairing for pairing in pairings if pairing.is_match]
    beaten, lost_to, difference = list[Side](), list[Side](), 0
    counted = [pairing for pairing in matches if pairing.draw == "group"] or matches
    for pairing in (pairing for pairing in counted if pairing.is_decided):
        side = pairing.sides.index(entrant)
        (beaten if pairing.winner == side else lost_to).append(pairing.sides[1 - side])
        if score := pairing.score:
            difference += min(score[side], pairing.length) - min(score[1 - side], pairing.length)
    return Record(
        next=min((p for p in matches if p.outcome is None), key=Pairing.urgency, default=None),
        at_boards=[p for p in matches if p.board],
        has_unplayed=any(p.outcome == "unplayed" for p in matches),
        has_come=any(p.score or (p.outcome, p.advancing) == ("walkover", entrant) for p in matches),
        has_lost=any(p.is_decided and p.advancing != entrant for p in matches),
        beaten=beaten,
        lost_to=lost_to,
        difference=difference,
    )


@dataclass
class Tournament:
    """The functions in `changes` alter it in place. All its chance follows from `seed`.

    `order` is the entrants as they were drawn: for a knockout the first round, with its byes, and
    for groups each group with BYE after it.
    """

    terms: Terms
    seed: int
    revision: int = 0
    entrants: dict[int, Entrant] = field(default_factory=dict)
    order: tuple[int, ...] = ()
    pairings: Pairings = field(default_factory=Pairings)

    def successor(self) -> "Tournament":
        """A copy to change, with the next revision."""
        entrants, pairings = dict(self.entrants), self.pairings.copy()
        return replace(self, revision=self.revision + 1, entrants=entrants, pairings=pairings)

    @property
    def phase(self) -> Literal["entry", "running", "over"]:
        """A correction can make one that is over run again."""
        if not self.order:
            return "entry"
        return "running" if any(record.next for record in self.records()) else "over"

    @property
    def is_ended_early(self) -> bool:
        """Whether it is over with matches left unplayed."""
        return any(record.has_unplayed for record in self.records())

    @property
    def last_round(self) -> int:
        """The highest round that has been drawn."""
        return max((pairing.round for pairing in self.pairings.values()), default=0)

    @property
    def groups(self) -> list[tuple[int, ...]]:
        """Each group's entrants. Other formats have no groups."""
        runs = itertools.groupby(self.order if self.terms.format == "groups" else (), bool)
        return [tuple(run) for is_group, run in runs if is_group]

    def group_of(self, entrant: Side) -> int | None:
        """The number of an entrant's group, from 0."""
        if self.terms.format != "groups" or not entrant or entrant not in self.order:
            return None
        return self.order[: self.order.index(entrant)].count(BYE)

    def listed(self) -> list[Entrant]:
        """The entrants, with those who have withdrawn since the draw, in the order of entry."""
        return [entrant for entrant in self.entrants.values() if entrant.status != "removed"]

    def active(self) -> list[int]:
        """The entrants who have not left, in the order of entry."""
        return [entrant.id for entrant in self.entrants.values() if entrant.status == "in"]

    def chance(self, purpose: object) -> random.Random:
        """The same numbers for the same purpose, so a change can be shown before it is made."""
        return random.Random(f"{self.seed} {purpose}")

    def records(self) -> Iterator[Record]:
        """Each entrant's record."""
        return map(self.pairings.record, self.entrants)

    def due(self) -> list[Pairing]:
        """The open pairings that are the next for both of their players, in order."""
        nexts = Counter(record.next for record in self.records())
        return sorted((p for p, count in nexts.items() if p and count > 1), key=Pairing.position)

    def in_order(self) -> list[Pairing]:
        """The pairings by round, with the main draw first in each."""
        return sorted(self.pairings.values(), key=Pairing.position)

    def put(self, pairing: Pairing) -> Pairing:
        """Store a pairing. It is decided here if it has a bye, or an entrant who has withdrawn."""
        if pairing.outcome is None and None not in pairing.sides:
            present = [n for n, side in enumerate(pairing.sides) if side and self._is_in(side)]
            if len(present) < len(pairing.sides):
                outcome: Outcome = "withdrawal" if pairing.is_match else "bye"
                winner = present[0] if present else None
                pairing = pairing._replace(
                    outcome=outcome, winner=winner, report=None, version=self.revision
                )
        self.pairings[pairing.id] = pairing
        return pairing

    def pair(
        self, number: int, slot: int, sides: tuple[Side, Side], draw: Draw = "main"
    ) -> Pairing:
        """Add a pairing to a round of a league, of a group or of Swiss."""
        name = "{}-{}-{}".format(number, *sides)
        return self.put(Pairing(name, draw, number, slot, sides, self.terms.length, self.revision))

    def forfeit(self) -> None:
        """Give the open matches of those who have withdrawn to their opponents."""
        for entrant in self.entrants:
            if not self._is_in(entrant) and self.pairings.record(entrant).next:
                for pairing in self.pairings.of(entrant):
                    self.put(pairing)

    def absent(self) -> set[int]:
        """The entrants who have withdrawn or have forfeited a match, and have come to none."""
        return {
            one
            for one, record in zip(self.entrants, self.records(), strict=True)
            if not record.has_come and (record.has_lost or not self._is_in(one))
        }

    def _is_in(self, entrant: int) -> bool:
        return self.entrants[entrant].status == "in"


def placed(keys: Mapping[int, Any]) -> dict[int, int]:
    """Each entrant's place, from the highest key down. Those with equal keys share one."""
    places: dict[int, int] = {}
    for _, tied in itertools.groupby(sorted(keys, key=keys.__getitem__, reverse=True), keys.get):
        places |= dict.fromkeys(tied, len(places) + 1)
    return places
