"""Replays a game from a file on a board, checking each play against the rules."""

import dataclasses
from collections.abc import Sequence

from tavla.formats.cube import Cube
from tavla.formats.meter import ILLEGAL_DOUBLES, PROBLEM, Meter
from tavla.formats.transcript import WESTERN, Double, Game, IllegalPlay, Problem, Result, Transcript
from tavla.rules.dice import FACES, Roll
from tavla.rules.errors import FileError, IllegalPlayError, TavlaError
from tavla.rules.notation import find_play
from tavla.rules.play import Step
from tavla.rules.position import Position, begin_turn
from tavla.rules.side import HOME_POINTS, OFF, Side, facing
from tavla.rules.state import PlayedTurn, points_won
from tavla.rules.turn import apply_step, plays_that_leave

_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
_MOST_ILLEGAL = 20  # in one game
_MOST_TURNS = 10_000  # a game is reviewed and stored as a whole


def start_of(variation: str) -> Position:
    """Where the checkers start, given what a file says about its variation."""
    if "hyper" in variation.lower():
        raise FileError.of("file_variation", name="Hypergammon")
    if "nack" in variation.lower():
        return Position.from_points(_NACKGAMMON, _NACKGAMMON)
    return Position.start()


def is_triple(end: Position) -> bool:
    """Whether western backgammon counts 3 for a finished position, which the loser sees."""
    return end.is_over and not end.mover.off and any(end.mover.counts[facing(HOME_POINTS) :])


class Replay:
    """One game's replay. `position` is seen from `mover`, who is player 0 until the first play.

    `turns` has the legal plays, and `count` counts the illegal ones that were made too.
    `heading` is the game as its file announces it, without turns or a result.
    """

    def __init__(self, heading: Game, meter: Meter, start: Position, cube: Cube) -> None:
        self.position = start
        self.mover = 0
        self.cube = cube
        self.turns: list[PlayedTurn] = []
        self.count = 0
        self.unplayed: Roll | None = None
        self.resigner: int | None = None  # who gave up instead of rolling
        self.doubler: int | None = None  # who has doubled last since the last turn
        self.is_under_way = False  # whether a turn has been made since the checkers were set up
        self.is_western = heading.variant is WESTERN
        self._heading, self._rules, self._meter = heading, heading.variant.rules, meter
        self._problems: list[Problem] = []
        self._cubes: list[Cube] = []
        self._asides: list[Double | IllegalPlay] = []
        self._standing: IllegalPlay | None = None  # until it is reported
        self._is_taken = False
        self._dropped: Result | None = None
        self._certain: int | None = None  # how many turns came before a play that may be mistyped
        self._blanks: dict[int, int] = {}  # how many came before a player's turn that is left out
        self._illegal_doubles = 0

    @property
    def outcome(self) -> Result | None:
        """The result, if the last checker was borne off or a double was dropped."""
        if not (end := self.position).is_over:
            return self._dropped
        points = 3 if self.is_western and is_triple(end) else points_won(end)
        return Result(1 - self.mover, self.cube.value * points)

    def report(self, error: TavlaError, line: int = 0, text: str = "") -> None:
        """Note a problem in this game, and count the work that it took."""
        self._meter.count(PROBLEM + ILLEGAL_DOUBLES * self._illegal_doubles)
        self._illegal_doubles = 0
        self._problems.append(Problem(line, self._heading.number, text, error))
        if self._standing:
            self._asides.append(self._standing._replace(problem=self._problems[-1]))
            self._standing = None

    def add_to(self, transcript: Transcript, result: Result | None, *, ended: bool = False) -> None:
        """Add the game and its problems. Its file may say that it has `ended`, but not how."""
        cubes = (*self._cubes[: len(self.turns)], *[self.cube] * bool(self.unplayed))
        game = dataclasses.replace(
            self._heading,
            turns=tuple(self.turns),
            unplayed=self.unplayed,
            result=result,
            cubes=cubes if self.is_western else (),
            winner_unknown=ended and result is None,
            _asides=tuple(aside for aside in self._asides if aside.turn <= len(self.turns)),
        )
        transcript.games.append(game)
        transcript.problems.extend(self._problems)

    def set_up(self, position: Position, seen_from: int = 0) -> None:
        """Put the checkers somewhere else. Either player may go on."""
        self.position, self.mover, self.is_under_way = position, seen_from, False
        self.doubler, self._certain, self._blanks = None, None, {}

    @property
    def blocked_dice(self) -> int:
        """How many of a die's faces the mover cannot play. With any, a turn may be left blank."""
        if self.position.is_over:
            return 0
        turns = (begin_turn(self.position, (die, die), self._rules) for die in FACES)
        return sum(not turn.possible_steps() for turn in turns)

    def double(self, player: int) -> None:
        """Turn the cube. A second double before the next roll is a beaver, and in turn."""
        if self.doubler is None and not self.position.is_over:
            self.position, self.mover = self.seen_by(player), player
        if not self.position.is_over:
            seen = self.position if player == self.mover else _turned(self.position)
            self._asides.append(Double(len(self.turns), player, seen, self.cube))
        self.cube = self.cube.doubled(player, is_beaver=self.doubler is not None)
        self.doubler, self._is_taken = player, False

    def answer(self, *, takes: bool) -> None:
        """Take or drop a double. Any other answer, as to a resignation, changes nothing."""
        last = self._asides[-1] if self._asides and self.doubler is not None else None
        if isinstance(last, Double) and last.turn == len(self.turns) and not last.answer:
            self._asides[-1] = last._replace(answer="take" if takes else "drop")
        if takes:
            self._is_taken = True
        elif self.doubler is not None and not self._is_taken:
            self._dropped = Result(self.doubler, self.cube.value // 2)

    def play(self, player: int, roll: Roll, moves: Sequence[Step]) -> IllegalPlayError | None:
        """Make a play. The file's own hit marks are ignored.

        An illegal one stood at the table, so it is made as written, and its error is returned. The
        error of one that cannot be made at all is raised. That shows an earlier illegal play to be
        mistyped, so the turns since then are dropped. Any error right after a blank turn shows
        that a play was lost there.
        """
        position, moves = self.seen_by(player), [Step(move.source, move.target) for move in moves]
        try:
            play = find_play(begin_turn(position, roll, self._rules), moves)
        except IllegalPlayError as error:
            self._illegal_doubles += roll[0] == roll[1]
            after = _as_written(position, moves)
            if after is None or (player in self._blanks and error.code != "hit_and_run"):
                self.turns = self.turns[: self._certain][: min(self._blanks.values(), default=None)]
                raise
            if self.count - len(self.turns) >= _MOST_ILLEGAL:
                raise
            if self._certain is None and error.code != "hit_and_run":
                self._certain = len(self.turns)
            self.let_stand(player, roll, after)
            return error
        self._add(PlayedTurn(player, position, roll, play))
        return None

    def reach(self, roll: Roll, after: Position) -> None:
        """Make the mover's play that leaves this position, which is still seen from her."""
        turned = _turned(after)
        start = begin_turn(self.position, roll, self._rules)
        for play in plays_that_leave(start, after.mover.counts):
            if self.position.after(play) == turned:
                return self._add(PlayedTurn(self.mover, self.position, roll, play))
        self._illegal_doubles += roll[0] == roll[1]
        self._standing = self._illegal(self.mover, roll, turned)
        raise IllegalPlayError

    def let_stand(self, player: int, roll: Roll, after: Position) -> None:
        """End a turn with an illegal play. `after` is seen from the other player."""
        illegal = self._illegal(player, roll, after)
        self._end_turn(player, after)
        self._standing = illegal

    def _illegal(self, player: int, roll: Roll, after: Position) -> IllegalPlay:
        before = self.position if player == self.mover else _turned(self.position)
        return IllegalPlay(len(self.turns), player, before, self.cube, roll, after)

    def _end_turn(self, player: int, after: Position) -> None:
        self.position, self.mover, self.is_under_way = after, 1 - player, True
        self.doubler = self._dropped = self._standing = None
        self._blanks.pop(player, None)
        self.count += 1

    def stop_at(self, player: int, roll: Roll, *, may_be_gele: bool) -> None:
        """Note the game's last roll, for which no play is written."""
        if self.position.is_over:
            return
        if may_be_gele and not begin_turn(self.seen_by(player), roll, self._rules).possible_steps():
            self.play(player, roll, [])
        elif self.turns and player != (last := self.turns[-1]).player:
            self.unplayed = roll if last.position.after(last.play) == self.position else None

    def seen_by(self, player: int) -> Position:
        """The position before this player's turn. Only a turn that can be stuck may be left out."""
        if player == self.mover or self.position.is_over:
            return self.position
        if self.is_under_way:
            if not (blocked := self.blocked_dice):
                raise IllegalPlayError.of("out_of_turn")
            if blocked < len(FACES):
                self._blanks.setdefault(self.mover, len(self.turns))
        return _turned(self.position)

    def _add(self, turn: PlayedTurn) -> None:
        if len(self.turns) >= _MOST_TURNS:
            raise FileError.of("game_too_long", most=_MOST_TURNS)
        self.turns.append(turn)
        self._cubes.append(self.cube)
        self._end_turn(turn.player, turn.position.after(turn.play))


def _turned(position: Position) -> Position:
    return Position(position.opponent, position.mover)


def _as_written(position: Position, moves: Sequence[Step]) -> Position | None:
    """The opponent's position after moves that the dice need not allow, if the board does."""
    mover, opponent = position.mover.counts, position.opponent.counts
    for move in moves:
        if move.target >= move.source:  # such a move could hit from an empty point
            return None
        hit = move.target != OFF and opponent[facing(move.target)] == 1
        mover, opponent = apply_step(mover, opponent, Step(move.source, move.target, hit))
    try:
        return Position(Side(opponent), Side(mover))
    except TavlaError:
        return None
