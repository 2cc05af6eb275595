"""The state of a match, and what each event does to it."""

import enum
from dataclasses import dataclass, field, replace

from tavla.rules import events
from tavla.rules.dice import Roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.side import Side

PLAYERS = (0, 1)
MARS_POINTS = 2


class Phase(enum.StrEnum):
    """What a match is waiting for."""

    OPENING = "opening"
    ROLL = "roll"
    PLAY = "play"
    ANSWER = "answer"
    NEXT_GAME = "next_game"
    OVER = "over"


@dataclass(frozen=True, slots=True)
class PlayedTurn:
    """A finished turn; `position` is the one before it.

    It is `helped` if its roll was played after a hint or the tutor's warning, or played again.
    """

    player: int
    position: Position
    roll: Roll
    play: Play
    helped: bool = field(default=False, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class GameResult:
    """How a game ended."""

    winner: int
    points: int
    resigned: bool
    forfeit: str | None = None  # "time" or "absence"


@dataclass(frozen=True, slots=True)
class MatchState:
    """All that follows from the events so far."""

    rules: Rules
    length: int
    position: Position
    player: int | None = None  # on roll; None until the opening throw is decided
    roll: Roll | None = None
    opening_throws: tuple[Roll, ...] = ()
    throws: int = 0
    turns: tuple[PlayedTurn, ...] = ()  # of this game
    results: tuple[GameResult, ...] = ()
    game: int = 1
    offer: events.Resigned | None = None
    helps: int = 0  # hints, warnings and take-backs
    roll_reopened: bool = False  # the waiting roll came back by a take-back
    start_score: tuple[int, int] = (0, 0)
    # The numbers and rolls of this game's turns that were helped with or taken back.
    helped_rolls: frozenset[tuple[int, Roll]] = field(default=frozenset(), compare=False)

    @property
    def assisted(self) -> bool:
        """Whether a player has had help."""
        return self.helps > 0

    @property
    def score(self) -> tuple[int, int]:
        """Each player's points."""
        first, second = (sum(r.points for r in self.results if r.winner == p) for p in PLAYERS)
        return self.start_score[0] + first, self.start_score[1] + second

    @property
    def phase(self) -> Phase:
        """What the match is waiting for."""
        if len(self.results) == self.game:
            return Phase.OVER if max(self.score) >= self.length else Phase.NEXT_GAME
        if self.player is None:
            return Phase.OPENING
        if self.offer:
            return Phase.ANSWER
        return Phase.PLAY if self.roll else Phase.ROLL

    @property
    def mover(self) -> int:
        """The player from whose side `position` is seen."""
        return self.player or 0

    def side(self, player: int) -> Side:
        """A player's checkers."""
        return self.position.mover if player == self.mover else self.position.opponent

    def away(self, player: int) -> tuple[int, int]:
        """The points that a player and the other one still need."""
        return self.length - self.score[player], self.length - self.score[1 - player]

    def require(self, *phases: Phase) -> None:
        """Refuse an action that does not belong to this phase, saying what does."""
        if self.phase not in phases:
            raise TavlaError.of(f"awaiting_{self.phase}")

    def current_roll(self) -> Roll:
        """The roll that is waiting to be played."""
        self.require(Phase.PLAY)
        assert self.roll is not None
        return self.roll

    def after(self, event: events.Event) -> "MatchState":
        """The state after an event, or an error if the rules do not allow it now."""
        match event:
            case events.Thrown(dice):
                return self._thrown(dice)
            case events.ThrowWithdrawn():
                return self._throw_withdrawn()
            case events.Played(text, parsed):
                return self._played(text, parsed)
            case events.Resigned():
                return self._resigned(event)
            case events.ResignationAnswered(accepted):
                return self._answered(accepted)
            case events.Forfeited(player, reason):
                self.require(Phase.OPENING, Phase.ROLL, Phase.PLAY, Phase.ANSWER)
                _require_player(player)
                points = 1 if self.side(player).off else MARS_POINTS
                return self._ended(GameResult(1 - player, points, resigned=False, forfeit=reason))
            case events.GameStarted():
                self.require(Phase.NEXT_GAME)
                starter, start = self.results[-1].winner, Position.start()
                state = replace(self, turns=(), helped_rolls=frozenset())
                return replace(state, position=start, player=starter, game=self.game + 1)
            case events.Helped():
                rolls = self.helped_rolls | {(len(self.turns), self.current_roll())}
                return replace(self, helps=self.helps + 1, helped_rolls=rolls)
            case events.TakenBack(player):
                return self._taken_back(player)

    def _thrown(self, dice: Roll) -> "MatchState":
        self.require(Phase.OPENING, Phase.ROLL)
        if self.phase is Phase.ROLL:
            roll = max(dice), min(dice)
            return replace(self, roll=roll, throws=self.throws + 1, roll_reopened=False)
        starter = None if dice[0] == dice[1] else dice.index(max(dice))
        opening_throws = (*self.opening_throws, dice)
        return replace(self, player=starter, opening_throws=opening_throws, throws=self.throws + 1)

    def _throw_withdrawn(self) -> "MatchState":
        if self.phase is Phase.PLAY:
            # A take-back that only served to correct its roll is no help.
            helps = self.helps - self.roll_reopened
            return replace(self, roll=None, throws=self.throws - 1, helps=helps)
        self.require(Phase.OPENING, Phase.ROLL)
        if not 0 < self.throws == len(self.opening_throws) or self.results:
            raise TavlaError.of("nothing_to_take_back")
        opening_throws = self.opening_throws[:-1]
        return replace(self, player=None, opening_throws=opening_throws, throws=self.throws - 1)

    def _played(self, text: str, parsed: Play | None) -> "MatchState":
        roll = self.current_roll()
        play = parsed or self.position.parse_play(text, roll, self.rules)
        helped = (len(self.turns), roll) in self.helped_rolls
        turns = (*self.turns, PlayedTurn(self.mover, self.position, roll, play, helped))
        position = self.position.after(play)
        state = replace(self, position=position, player=1 - self.mover, roll=None, turns=turns)
        if not position.is_over:
            return state
        return state._ended(GameResult(self.mover, points_won(position), resigned=False))

    def _resigned(self, offer: events.Resigned) -> "MatchState":
        self.require(Phase.ROLL, Phase.PLAY)
        _require_player(offer.player)
        if type(offer.points) is not int or offer.points not in (1, MARS_POINTS):
            raise TavlaError.of("resign_points", points=quoted(offer.points))
        if offer.points == MARS_POINTS or self.side(offer.player).off:
            return self._ended(GameResult(1 - offer.player, offer.points, resigned=True))
        return replace(self, offer=offer)

    def _answered(self, accepted: bool) -> "MatchState":
        if self.offer is None:
            raise TavlaError.of("no_offer")
        if accepted:
            return self._ended(GameResult(1 - self.offer.player, self.offer.points, resigned=True))
        return replace(self, offer=None)

    def _ended(self, result: GameResult) -> "MatchState":
        return replace(self, results=(*self.results, result), roll=None, offer=None)

    def _taken_back(self, player: int) -> "MatchState":
        if not self.position.is_over:  # a game that was played out can be reopened
            self.require(Phase.ROLL, Phase.PLAY)
        _require_player(player)
        own = [index for index, turn in enumerate(self.turns) if turn.player == player]
        if not own:
            raise TavlaError.of("nothing_to_take_back")
        turn, kept = self.turns[own[-1]], self.turns[: own[-1]]
        undone = {(n, one.roll) for n, one in enumerate(self.turns) if n >= len(kept)}
        # Counting the later throws back makes the same dice come again.
        later_throws = len(self.turns) - len(kept) - 1 + (self.roll is not None)
        return replace(
            self,
            position=turn.position,
            player=player,
            roll=turn.roll,
            throws=self.throws - later_throws,
            turns=kept,
            helped_rolls=self.helped_rolls | undone,
            results=self.results[: self.game - 1],
            helps=self.helps + 1,
            roll_reopened=True,
        )


def points_won(position: Position) -> int:
    """What the play that led to this finished position wins."""
    return 1 if position.mover.off else MARS_POINTS


def _require_player(player: int) -> None:
    if type(player) is not int or player not in PLAYERS:
        raise TavlaError(f"the players are 0 and 1, not {quoted(player)}")
