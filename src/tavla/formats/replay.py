"""Replays a game from a file on a board, checking each play against the rules."""

from collections.abc import Sequence

from tavla.rules.dice import FACES, Roll
from tavla.rules.errors import FileError, IllegalPlayError
from tavla.rules.notation import find_play
from tavla.rules.options import Rules
from tavla.rules.play import Play, Step
from tavla.rules.position import Position, begin_turn
from tavla.rules.state import PlayedTurn

_NACKGAMMON = {24: 2, 23: 2, 13: 4, 8: 3, 6: 4}


def start_of(variation: str) -> Position:
    """Where the checkers start, given what a file says about its variation."""
    if "hypergammon" in variation.lower():
        raise FileError.of("file_variation", name="Hypergammon")
    if "nackgammon" in variation.lower():
        return Position.from_points(_NACKGAMMON, _NACKGAMMON)
    return Position.start()


class Replay:
    """One game's replay. `position` is seen from `mover`, who is player 0 until the first play."""

    def __init__(self, rules: Rules, start: Position) -> None:
        self.position = start
        self.mover = 0
        self.turns: list[PlayedTurn] = []
        self.unplayed: Roll | None = None
        self._rules = rules
        self._under_way = False

    def set_up(self, position: Position) -> None:
        """Put the checkers, seen from player 0, somewhere else. Either player may go on."""
        self.position, self.mover, self._under_way = position, 0, False

    @property
    def is_shut_out(self) -> bool:
        """Whether no roll lets the mover move. Some programs leave such turns out."""
        turns = (begin_turn(self.position, (die, die), self._rules) for die in FACES)
        return not self.position.is_over and not any(any(turn.possible_steps()) for turn in turns)

    def play(self, player: int, roll: Roll, moves: Sequence[Step]) -> None:
        """Make a play, or raise the rule that it breaks. The file's own hit marks are ignored."""
        position = self._seen_by(player)
        play = find_play(begin_turn(position, roll, self._rules), moves, warn=lambda _: None)
        self.turns.append(PlayedTurn(player, position, roll, play))
        self.position, self.mover, self._under_way = position.after(play), 1 - player, True

    def stop_at(self, player: int, roll: Roll, *, may_be_gele: bool) -> None:
        """Note the game's last roll, for which no play is written."""
        if self.position.is_over:
            return
        if may_be_gele and self._seen_by(player).legal_plays(roll, self._rules) == [Play()]:
            self.play(player, roll, [])
        elif self.turns and player != self.turns[-1].player:
            self.unplayed = roll

    def _seen_by(self, player: int) -> Position:
        if player == self.mover or self.position.is_over:
            return self.position
        if self._under_way and not self.is_shut_out:
            raise IllegalPlayError.of("out_of_turn")
        return Position(self.position.opponent, self.position.mover)
