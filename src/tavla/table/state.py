"""All that is stored about a table, as one immutable value."""

import datetime
import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from tavla.api.errors import StaleError
from tavla.formats.proof import commitment_to, link_number, next_dice
from tavla.formats.record import Proof, Record
from tavla.formats.setup import Setup
from tavla.rules.errors import TavlaError
from tavla.rules.events import Event, Forfeited, GameStarted, Thrown
from tavla.rules.state import PLAYERS, MatchState, Phase
from tavla.table.chains import Chains
from tavla.table.clock import Clock, clock_after, full_clock

Scheme = Literal["typed", "seeded", "chained"]


class SeatHolder(NamedTuple):
    """The visitor who has a seat. `seed`, for the dice, is None until they have sat down.

    A player's seat has her `player_id`, also after she has given it up, and no recovery code.
    """

    identity: bytes | None = None
    recovery_hash: bytes | None = None
    seed: str | None = None
    gone: bool = False  # has deleted the match
    player_id: str | None = None
    barred: bool = False
    deleted: bool = False  # has deleted her account
    bot: bool = False

    @property
    def is_out(self) -> bool:
        """Whether she cannot play on, so that her opponent need not wait for her."""
        return self.gone or self.barred


class Summary(NamedTuple):
    """What a list of matches shows of a table."""

    id: str
    setup: Setup
    holders: tuple[SeatHolder, ...]
    score: tuple[int, int]
    assisted: bool
    updated_at: float
    awaited: list[int]  # the seats that may act, as far as is known
    awaits_link: bool
    game_begun: bool
    rated: bool
    in_tournament: bool


@dataclass(frozen=True, slots=True)
class TableState:
    """A table's setup, seats and match. Each method that changes it returns a new state.

    `events` is the match's history. `revision` counts every stored change, also those that add no
    event, such as taking a seat. `elapsed` is the time for which the clock is known to have run
    since that revision. `game_begun` says that both players have seen this game at the table.
    """

    id: str
    created_at: float
    played_at: float  # of the last event
    setup: Setup
    holders: tuple[SeatHolder, ...]
    secret: bytes | None  # none with typed-in dice
    match: MatchState
    clock: Clock | None
    events: tuple[Event, ...] = ()
    chains: Chains = field(default_factory=Chains)
    seeded: bool = False  # a stored match whose dice take no links
    game_begun: bool = False
    last_game: MatchState | None = None  # as the game before this one ended
    elapsed: float = 0
    rated: bool = False
    in_tournament: bool = False
    dropped: bool = False  # by that tournament, for which it no longer counts
    listed: bool = False  # in the lobby, and on its players' profiles
    rematch: str | None = None
    first_match: str | None = None  # of the series of rematches that this one is in
    revision: int = 0

    @classmethod
    def new(cls, setup: Setup, host: bytes) -> "TableState":
        """A new table. The host gets every seat that is neither the computer's nor invited."""
        _check_options(setup)
        holders = tuple(
            SeatHolder(
                identity=None if seat.level or seat.invite else host,
                seed="" if seat.level or setup.typed_dice else None,
            )
            for seat in setup.seats
        )
        secret = None if setup.typed_dice else secrets.token_bytes(32)
        clock = full_clock(setup.clock) if setup.clock else None
        table_id, now = secrets.token_hex(10), time.time()
        return cls(table_id, now, now, setup, holders, secret, setup.first_state(), clock)

    @classmethod
    def for_players(
        cls,
        setup: Setup,
        players: Sequence[tuple[str, bytes]],
        *,
        rated: bool,
        in_tournament: bool = False,
    ) -> "TableState":
        """A listed table whose seats are kept for two players, each given by ID and identity.

        The second seat of `setup` is an invited one.
        """
        if rated and (setup.allows_help or setup.start):
            raise TavlaError.of("setup_rated")
        holders = tuple(SeatHolder(identity, player_id=own) for own, identity in players)
        table = cls.new(setup, players[0][1])
        return replace(
            table, holders=holders, rated=rated, in_tournament=in_tournament, listed=True
        )

    @property
    def seeds(self) -> tuple[str | None, str | None]:
        """Each seat's seed for the dice."""
        return self.holders[0].seed, self.holders[1].seed

    @property
    def both_seated(self) -> bool:
        """Whether both players have sat down."""
        return None not in self.seeds

    @property
    def is_chained(self) -> bool:
        """Whether each throw takes a link from the players' chains."""
        return self.secret is not None and self.both_seated and not self.seeded

    @property
    def scheme(self) -> Scheme | None:
        """How the dice are made, or None while a player has yet to add her seed."""
        if self.secret is None:
            return "typed"
        if not self.both_seated:
            return None
        return "chained" if self.is_chained else "seeded"

    @property
    def owing(self) -> list[int]:
        """The seats from which the next throw still needs a link."""
        return self.chains.owing(link_number(self.match)) if self.is_chained else []

    @property
    def awaited(self) -> int | None:
        """The player who must act, or None if either or neither may."""
        match = self.match
        if match.offer:
            return 1 - match.offer.player
        if not self.both_seated or (phase := match.phase) in (Phase.NEXT_GAME, Phase.OVER):
            return None
        if phase is Phase.PLAY or self.holders[0].identity == self.holders[1].identity:
            return match.player
        # A game's first throws follow no play, so the other player's link may be missing.
        others = [seat for seat in self.owing if seat != match.player]
        return others[0] if len(others) == 1 else match.player

    @property
    def acting_level(self) -> int | None:
        """The level of the computer, if the match waits for it."""
        if self.awaited is None or (self.setup.typed_dice and self.match.phase is Phase.ROLL):
            return None
        return self.setup.seats[self.awaited].level

    @property
    def awaits_link(self) -> bool:
        """Whether a throw waits for a link that its player's browser gives by itself."""
        if self.match.phase is Phase.OPENING:
            return bool(self.owing) and self.setup.by_link
        return self.match.phase is Phase.ROLL and self.awaited not in (None, self.match.player)

    @property
    def is_live(self) -> bool:
        """Whether two people play at two screens, and are expected to stay there."""
        return self.setup.by_link and not self.setup.slow

    @property
    def can_be_lost_whole(self) -> bool:
        """Whether a player who stays away between games can lose the match."""
        return self.is_live and (self.rated or (self.in_tournament and not self.dropped))

    @property
    def game_waits(self) -> bool:
        """Whether this game is yet to begin, which it does when both are at the table together."""
        is_on = len(self.match.results) < self.match.game
        return self.is_live and is_on and not self.game_begun

    @property
    def timed(self) -> int | None:
        """The player whose clock is running."""
        return self.awaited if self.clock and self.game_begun else None

    @property
    def seconds_left(self) -> float | None:
        """The timed player's time at the last change, or None if no clock is running."""
        if self.clock is None or (timed := self.timed) is None:
            return None
        return sum(self.clock[timed])

    @property
    def proof(self) -> Proof | None:
        """The proof of the dice. It has the secret only once the match is over."""
        if self.secret is None:
            return None
        revealed = self.secret.hex() if self.match.phase is Phase.OVER else None
        proof = Proof(commitment_to(self.secret), self.seeds, revealed)
        if self.is_chained:
            return proof._replace(links=self.chains.links, heads=self.chains.heads)
        return proof

    def seats_of(self, identity: bytes | None) -> list[int]:
        """The seats that an identity holds."""
        return [seat for seat in PLAYERS if identity and self.holders[seat].identity == identity]

    def is_open(self, seat: int) -> bool:
        """Whether a seat is still waiting for its guest."""
        return self.setup.seats[seat].invite and self.holders[seat] == SeatHolder()

    def next_throw(self) -> Thrown:
        """The next throw, as it follows from the secret, the seeds and any links."""
        assert self.secret is not None
        assert self.both_seated
        assert not self.owing
        links = self.chains.links_for(link_number(self.match)) if self.is_chained else None
        return Thrown(next_dice(self.secret, self.seeds, links, self.match))

    def with_link(self, seats: list[int], link: str | None, head: str | None) -> "TableState":
        """The state after a visitor's answer for the next throw. Other dice ignore it."""
        if not self.is_chained:
            return self
        chains = self.chains.answered(seats, link_number(self.match), link, head)
        return self if chains is self.chains else replace(self, chains=chains)

    def require_sequence(self, sequence: int) -> None:
        """Refuse a sender who has not seen exactly the events so far."""
        if sequence != len(self.events):
            raise StaleError.of("stale")

    def after(self, *new: Event) -> "TableState":
        """The state after these events. One that breaks the rules is refused."""
        match, clock, chains = self.match, self.clock, self.chains
        begun, last_game = self.game_begun, self.last_game
        for event in new:
            if isinstance(event, Thrown) and self.is_chained:
                chains = chains.thrown(link_number(match))
            if isinstance(event, GameStarted):
                begun, last_game = False, match
            match = match.after(event)
            if clock and self.setup.clock:
                clock = clock_after(clock, self.setup.clock, event)
        return replace(
            self,
            match=match,
            clock=clock,
            chains=chains,
            events=self.events + new,
            played_at=time.time(),
            game_begun=begun or both_have_rolled(match),
            last_game=last_game,
        )

    def after_seen(self, sequence: int, event: Event) -> "TableState":
        """As `after`, but refused unless there are still `sequence` events."""
        self.require_sequence(sequence)
        return self.after(event)

    def with_game_begun(self) -> "TableState":
        """The state after both players have seen this game at the table."""
        return replace(self, game_begun=True)

    def forfeited_on_time(self) -> "TableState":
        """The state after the awaited player has lost the game on time."""
        assert self.awaited is not None
        return self.after(Forfeited(self.awaited, "time"))

    def with_rematch(self, rematch: str | None, *, instead_of: str | None) -> "TableState":
        """The state with this rematch, if it still has the one that is to be replaced."""
        return replace(self, rematch=rematch) if self.rematch == instead_of != rematch else self

    def with_holder(self, seats: list[int], **changes: Any) -> "TableState":
        """The state with these fields changed in the holders of `seats`."""
        holders = (h._replace(**changes) if s in seats else h for s, h in enumerate(self.holders))
        return replace(self, holders=tuple(holders))

    def with_name(self, seat: int, name: str) -> "TableState":
        """The state with this name at a seat."""
        seats = list(self.setup.seats)
        seats[seat] = replace(seats[seat], name=name)
        return replace(self, setup=replace(self.setup, seats=(seats[0], seats[1])))

    def charged(self, seconds: float) -> "TableState":
        """The state with so many seconds taken off the clock that is running."""
        if self.clock is None or (timed := self.timed) is None:
            return self
        clock = (own.less(seconds) if s == timed else own for s, own in enumerate(self.clock))
        return replace(self, clock=tuple(clock), elapsed=0)

    def summary(self) -> Summary:
        """What a list of matches shows of it."""
        return Summary(
            id=self.id,
            setup=self.setup,
            holders=self.holders,
            score=self.match.score,
            assisted=self.match.assisted,
            updated_at=self.played_at,
            awaited=[seat for seat in PLAYERS if self.awaited in (seat, None)],
            awaits_link=self.awaits_link,
            game_begun=self.game_begun,
            rated=self.rated,
            in_tournament=self.in_tournament and not self.dropped,
        )

    def record(self) -> Record:
        """The match for export, with nothing about who holds its seats."""
        started = datetime.datetime.fromtimestamp(self.created_at, datetime.UTC)
        return Record(self.setup, self.events, self.proof, started.isoformat(timespec="seconds"))


def is_shared_screen(setup: Setup) -> bool:
    """Whether two people play at one screen. Their names may be anyone's."""
    return not any(seat.invite or seat.level for seat in setup.seats)


def has_rolled(match: MatchState, seat: int) -> bool:
    """Whether a player has had a roll in this game, and so has seen it."""
    on_roll = match.roll is not None and match.player == seat
    return on_roll or any(turn.player == seat for turn in match.turns[:2])


def both_have_rolled(match: MatchState) -> bool:
    """Whether this game has begun, even if its players were never at the table together."""
    return all(has_rolled(match, seat) for seat in PLAYERS)


def _check_options(setup: Setup) -> None:
    """Refuse options that do not go together."""
    if all(seat.level or seat.invite for seat in setup.seats):
        raise TavlaError.of("setup_no_host")
    if setup.by_link and (setup.typed_dice or any(seat.level for seat in setup.seats)):
        raise TavlaError.of("setup_link")
    if setup.by_link and setup.start_score:
        raise TavlaError.of("setup_score")
    if setup.clock and not setup.by_link:
        raise TavlaError.of("setup_clock")
    if setup.slow and (setup.clock or not setup.by_link):
        raise TavlaError.of("setup_slow")
