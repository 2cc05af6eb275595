"""Replays a game from a file on a board, checking each play against the rules."""

from collections.abc import Sequence

from tavla.rules.dice import FACES, Roll
from tavla.rules.errors import FileError, IllegalPlayError, TavlaError
from tavla.rules.notation import find_play
from tavla.rules.options import Rules
from tavla.rules.play import Play, Step
from tavla.rules.position import Position, begin_turn
from tavla.rules.side import BAR, OFF, Side, facing
from tavla.rules.state import PlayedTurn

_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}
_MOST_ILLEGAL = 20  # in one game


def start_of(variation: str) -> Position:
    """Where the checkers start, given what a file says about its variation."""
    if "hyper" in variation.lower():
        raise FileError.of("file_variation", name="Hypergammon")
    if "nack" in variation.lower():
        return Position.from_points(_NACKGAMMON, _NACKGAMMON)
    return Position.start()


class Replay:
    """One game's replay. `position` is seen from `mover`, who is player 0 until the first play.

    `turns` has the legal plays, and `count` counts the illegal ones that were made too.
    """

    def __init__(self, rules: Rules, start: Position) -> None:
        self.position = start
        self.mover = 0
        self.turns: list[PlayedTurn] = []
        self.count = 0
        self.unplayed: Roll | None = None
        self._rules = rules
        self._under_way = False
        self._certain: int | None = None  # how many turns came before a play that may be mistyped

    def set_up(self, position: Position, seen_from: int = 0) -> None:
        """Put the checkers somewhere else. Either player may go on."""
        self.position, self.mover, self._under_way = position, seen_from, False
        self._certain = None

    @property
    def is_shut_out(self) -> bool:
        """Whether no roll lets the mover move. Some programs leave such turns out."""
        turns = (begin_turn(self.position, (die, die), self._rules) for die in FACES)
        return not self.position.is_over and not any(any(turn.possible_steps()) for turn in turns)

    def play(self, player: int, roll: Roll, moves: Sequence[Step]) -> IllegalPlayError | None:
        """Make a play. The file's own hit marks are ignored.

        An illegal one stood at the table, so it is made as written, and its error is returned. The
        error of one that cannot be made at all is raised. That shows an earlier illegal play to be
        mistyped, so the turns since then are dropped.
        """
        position = self.seen_by(player)
        try:
            play = find_play(begin_turn(position, roll, self._rules), moves, warn=lambda _: None)
        except IllegalPlayError as error:
            if (after := _as_written(position, moves)) is None:
                self.turns = self.turns[: self._certain]
                raise
            if self.count - len(self.turns) >= _MOST_ILLEGAL:
                raise
            if self._certain is None and error.code != "hit_and_run":
                self._certain = len(self.turns)
            self.pass_over(player, after)
            return error
        self._add(PlayedTurn(player, position, roll, play))
        return None

    def reach(self, roll: Roll, after: Position) -> None:
        """Make the mover's play that leaves this position, which is still seen from her."""
        turned = Position(after.opponent, after.mover)
        for play in self.position.legal_plays(roll, self._rules):
            if self.position.after(play) == turned:
                return self._add(PlayedTurn(self.mover, self.position, roll, play))
        raise IllegalPlayError

    def pass_over(self, player: int, after: Position) -> None:
        """End a turn that is not to be judged. `after` is seen from the other player."""
        self.position, self.mover, self._under_way = after, 1 - player, True
        self.count += 1

    def stop_at(self, player: int, roll: Roll, *, may_be_gele: bool) -> None:
        """Note the game's last roll, for which no play is written."""
        if self.position.is_over:
            return
        if may_be_gele and self.seen_by(player).legal_plays(roll, self._rules) == [Play()]:
            self.play(player, roll, [])
        elif self.turns and player != (last := self.turns[-1]).player:
            self.unplayed = roll if last.position.after(last.play) == self.position else None

    def seen_by(self, player: int) -> Position:
        """The position before this player's turn. One who is not on turn is refused."""
        if player == self.mover or self.position.is_over:
            return self.position
        if self._under_way and not self.is_shut_out:
            raise IllegalPlayError.of("out_of_turn")
        return Position(self.position.opponent, self.position.mover)

    def _add(self, turn: PlayedTurn) -> None:
        self.turns.append(turn)
        self.pass_over(turn.player, turn.position.after(turn.play))


def _as_written(position: Position, moves: Sequence[Step]) -> Position | None:
    """The opponent's position after moves that the dice need not allow, if the board does."""
    mover, opponent = list(position.mover.counts), list(position.opponent.counts)
    for move in moves:
        if move.target >= move.source:  # such a move could hit from an empty point
            return None
        mover[move.source] -= 1
        mover[target := move.target] += 1
        if OFF < target < BAR and opponent[facing(target)] == 1:
            opponent[facing(target)] = 0
            opponent[BAR] += 1
    try:
        return Position(Side(tuple(opponent)), Side(tuple(mover)))
    except TavlaError:
        return None
