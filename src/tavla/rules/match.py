"""A whole match, for programs to play."""

import secrets
from collections.abc import Sequence
from typing import TypeVar

from tavla.rules import events as kinds
from tavla.rules.dice import DiceSource, Roll, RollLike, keyed_dice, parse_dice
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.play import Play
from tavla.rules.position import Position, require_unfinished
from tavla.rules.state import GameResult, MatchState, Phase, PlayedTurn
from tavla.text.notebook import shortened

Item = TypeVar("Item")

DEFAULT_LENGTH = 5
MAX_LENGTH = 25
UNNAMED = ("Player 1", "Player 2")


def first_state(
    rules: Rules | None, length: int, start: Position | None, score: tuple[int, int] = (0, 0)
) -> MatchState:
    """A match before its first event. From a given position, player 0 rolls first."""
    if type(length) is not int or not 1 <= length <= MAX_LENGTH:
        raise TavlaError.of("match_length", length=quoted(length))
    if not all(type(points) is int and 0 <= points < length for points in score):
        raise TavlaError.of("match_score", length=length)
    if start is None:
        return MatchState(rules_or_default(rules), length, Position.start(), start_score=score)
    require_unfinished(start)
    return MatchState(rules_or_default(rules), length, start, player=0, start_score=score)


class Match:
    """A match between players 0 and 1. A refused call leaves it as it was.

    `dice` gives the throw with a number, counted from 0; by default the dice are random.
    `score` is the points with which the two begin, and `names` are for files and reviews.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        *,
        length: int = DEFAULT_LENGTH,
        dice: DiceSource | None = None,
        start: Position | None = None,
        score: Sequence[int] = (0, 0),
        names: Sequence[str] = UNNAMED,
    ) -> None:
        if dice is not None and not callable(dice):
            raise TavlaError(f"dice must be a function of the throw's number, not {quoted(dice)}")
        self._names = _pair("names", names, str)
        self._first = self._state = first_state(rules, length, start, _pair("score", score, int))
        self._events: list[kinds.Event] = []
        self._dice = dice or keyed_dice(secrets.token_bytes())

    @property
    def rules(self) -> Rules:
        """Whether hit-and-run is allowed."""
        return self._state.rules

    @property
    def length(self) -> int:
        """The points that win the match."""
        return self._state.length

    @property
    def names(self) -> tuple[str, str]:
        """The names of players 0 and 1."""
        return self._names

    @property
    def events(self) -> tuple[kinds.Event, ...]:
        """All that has happened, in order."""
        return tuple(self._events)

    @property
    def phase(self) -> str:
        """What comes next: "opening", "roll", "play", "answer", "next_game" or "over"."""
        return self._state.phase.value

    @property
    def position(self) -> Position:
        """The board, seen from `player`."""
        return self._state.position

    @property
    def player(self) -> int | None:
        """The player on roll; None until the opening throw has decided."""
        return self._state.player

    @property
    def roll(self) -> Roll | None:
        """The dice to be played, the higher first."""
        return self._state.roll

    @property
    def score(self) -> tuple[int, int]:
        """The points of players 0 and 1."""
        return self._state.score

    @property
    def away(self) -> tuple[int, int]:
        """The points that the mover and the opponent still need, as the engine takes them."""
        return self._state.away(self._state.mover)

    @property
    def turns(self) -> tuple[PlayedTurn, ...]:
        """The game's turns, each with `.player`, `.position`, `.roll` and `.play`."""
        return self._state.turns

    @property
    def results(self) -> tuple[GameResult, ...]:
        """The finished games, each with `.winner`, `.points` and `.resigned`."""
        return self._state.results

    @property
    def is_over(self) -> bool:
        """Whether a player has reached the match's length."""
        return self._state.phase is Phase.OVER

    @property
    def winner(self) -> int | None:
        """The winner of the match, once it is over."""
        return self.results[-1].winner if self.is_over else None

    def throw(self, dice: RollLike | None = None) -> Roll:
        """Throw, or enter real dice. At the opening, die 0 is player 0's and die 1 player 1's."""
        self._state.require(Phase.OPENING, Phase.ROLL)
        thrown = parse_dice(self._dice(self._state.throws) if dice is None else dice)
        self.apply(kinds.Thrown(thrown))
        return thrown

    def legal_plays(self) -> list[Play]:
        """The plays of the current roll."""
        return self.position.legal_plays(self._state.current_roll(), self._state.rules)

    def play(self, play: Play | str) -> Play:
        """Make a play, given as a Play or in notation."""
        self.apply(kinds.Played(str(play) if isinstance(play, Play) else play))
        return self.turns[-1].play

    def resign(self, player: int, *, points: int) -> None:
        """Give up the game. While a mars is possible, 1 point is an offer: see `answer`."""
        self.apply(kinds.Resigned(player, points))

    def answer(self, *, accept: bool) -> None:
        """Accept the offered resignation, or play on."""
        self.apply(kinds.ResignationAnswered(accept))

    def next_game(self) -> None:
        """Set up the next game, which the last one's winner starts."""
        self.apply(kinds.GameStarted())

    def take_back(self, player: int) -> None:
        """Go back to just before a player's last play. The dice to come stay the same."""
        self.apply(kinds.TakenBack(player))

    def apply(self, event: kinds.Event) -> None:
        """Let one of `tavla.events` happen, such as one from another match's `events`."""
        match event:
            case kinds.Thrown(dice):
                event = kinds.Thrown(parse_dice(dice))
            case kinds.Played(play):  # without any `parsed`, which would go unchecked
                event = kinds.Played(str(play) if isinstance(play, Play) else play)
            case kinds.Forfeited(reason=reason) if reason not in ("time", "absence"):
                raise TavlaError(f"a forfeit's reason is time or absence, not {quoted(reason)}")
            case kinds.ResignationAnswered(accepted):
                event = kinds.ResignationAnswered(bool(accepted))
        if not isinstance(event, kinds.Event):
            raise TavlaError(f"expected one of tavla.events, not {quoted(event)}")
        self._state = self._state.after(event)
        self._events.append(event)

    def __repr__(self) -> str:
        (one, other), (first, second) = map(shortened, self.names), self.score
        return f"<Match to {self.length}: {one} {first}, {other} {second}, {self.phase}>"


def state_of(match: Match) -> MatchState:
    """A match's state, for the rest of Tavla. It is not public."""
    return match._state


def first_state_of(match: Match) -> MatchState:
    """The same, before its first event."""
    return match._first


def _pair(name: str, given: Sequence[Item], kind: type) -> tuple[Item, Item]:
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    if not (is_pair and all(isinstance(item, kind) for item in given)):
        raise TavlaError(f"{name} must be a pair of {kind.__name__}, not {quoted(given)}")
    return given[0], given[1]
