"""Asks a bot's function or level for its plays, under the rules of each table."""

import contextlib
import dataclasses
import functools
import inspect
from collections.abc import Callable

from tavla.bots.decisions import terms_of
from tavla.engine.duels.players import CheckedPlayer, Player, PlayerLike, player_of
from tavla.rules.dice import Roll
from tavla.rules.errors import TavlaError
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.table.schemas import TableView

_BAN, _NO_BAN = Rules(), Rules(hit_and_run=True)


class Chooser:
    """Anything that can take a side in a duel, for tables with and without the ban."""

    def __init__(self, player: PlayerLike, plies: int) -> None:
        self._players = {_NO_BAN: _loaded(player, _NO_BAN, plies)}
        with contextlib.suppress(TavlaError):  # GNU Backgammon does not know the ban
            self._players |= {_BAN: _loaded(player, _BAN, plies)}

    def knows(self, *, hit_and_run: bool) -> bool:
        """Whether it can play at such a table."""
        return Rules(hit_and_run=hit_and_run) in self._players

    def play(self, table: TableView) -> Play:
        """Its play of the roll at a table. Our own engine is also told the score."""
        setup = terms_of(table)
        player = self._players[Rules(hit_and_run=setup["hit_and_run"])]
        assert table["roll"]
        position, (high, low) = Position.from_id(table["position"]), table["roll"]
        if isinstance(player, CheckedPlayer):
            return player(position, (high, low))
        own, length, score = table["you"][0], setup["length"], table["score"]
        return player(position, (high, low), away=(length - score[own], length - score[1 - own]))


def _loaded(player: PlayerLike, rules: Rules, plies: int) -> Callable[..., Play]:
    found = player_of(player, rules, plies)
    if not isinstance(found, CheckedPlayer):
        found(Position.start(), (2, 1))  # the engine compiles now, and not while a clock runs
    elif _takes_rules(found.function):
        return dataclasses.replace(found, function=functools.partial(found.function, rules=rules))  # type: ignore[call-arg]
    elif rules.hit_and_run:
        return dataclasses.replace(found, function=functools.partial(_without_ban, found.function))
    return found


def _takes_rules(function: Player) -> bool:
    try:
        return "rules" in list(inspect.signature(function).parameters)[2:]
    except ValueError:  # one that is written in C may have no signature
        return False


def _without_ban(function: Player, position: Position, roll: Roll) -> Play:
    """The play of a function that cannot know that the ban is lifted.

    Where the ban costs a die, its play is too short. The legal play most like it is then made.
    """
    play, legal = function(position, roll), position.legal_plays(roll, _NO_BAN)
    if play in legal or play not in position.legal_plays(roll, _BAN):
        return play
    return max(legal, key=lambda one: len({*one.steps} & {*play.steps}))
