"""Whoever can take a side in a duel or an environment, as a function that chooses a play."""

import os
import pkgutil
import re
import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from tavla.engine.arguments import Away, checked_depth, checked_threads
from tavla.engine.duels.gnubg import GnuBackgammon
from tavla.engine.engine import Engine, shared_engine
from tavla.engine.levels import Level, checked_level
from tavla.engine.weights import Weights, weights_path
from tavla.rules.dice import Roll
from tavla.rules.errors import IllegalPlayError, TavlaError, quoted
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position

Player = Callable[[Position, Roll], Play]
PlayerLike = int | str | os.PathLike[str] | Player
"""A level, a weight file or "shipped", "gnubg[:PLIES]", a function or "module:function"."""

_GNUBG = re.compile("gnubg(?::(.*))?")
_FUNCTION = re.compile(r"([\w.]+?)(?:\.py)?:([\w.]+)")


@dataclass(frozen=True)
class EnginePlayer:
    """Our own engine."""

    engine: Engine
    level: Level

    @property
    def weights(self) -> Weights:
        """Its network."""
        return self.engine._evaluator.weights

    def __call__(self, position: Position, roll: Roll, away: Away = None) -> Play:
        """Its play, at a score if it is told one."""
        return self.engine.play_at(self.level, position, roll, away=away)


@dataclass(frozen=True)
class CheckedPlayer:
    """Somebody else's function. Whatever goes wrong in it is told with the position and roll."""

    function: Player
    name: str
    rules: Rules

    def __call__(self, position: Position, roll: Roll) -> Play:
        """Its play, which is legal."""
        try:
            play = self.function(position, roll)
        except Exception as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{error!r} ({Path(last.filename).name}, line {last.lineno})"
            raise TavlaError(f"{self._blame(position, roll)} raised {fault}") from error
        if not isinstance(play, Play):
            raise TavlaError(f"{self._blame(position, roll)} gave {quoted(play)}, not a Play")
        try:
            legal = position.parse_play(str(play), roll, self.rules)
            if position.after(play) != position.after(legal):
                raise IllegalPlayError.of("foreign_play", play=str(play))
        except TavlaError as error:
            fault = f"{str(play) or 'nothing'}: {error}"
            raise IllegalPlayError(f"{self._blame(position, roll)} played {fault}") from error
        return play

    def _blame(self, position: Position, roll: Roll) -> str:
        return f"in {position.id} with {roll[0]}-{roll[1]}, {self.name}"


def player_of(player: PlayerLike, rules: Rules, plies: int = 0) -> Player:
    """The function for a player. `plies` is for a weight file. A file goes before a name."""
    checked_depth(plies, deep=False)
    if callable(player):
        return CheckedPlayer(player, getattr(player, "__name__", "the function"), rules)
    if not isinstance(player, str | os.PathLike):
        return EnginePlayer(shared_engine(rules), checked_level(player))
    name = os.fspath(player)
    if not os.path.exists(name):  # noqa: PTH110 - a Path raises for a name that is too long
        if re.fullmatch("[0-9]{1,9}", name):
            return player_of(int(name), rules)
        if found := _GNUBG.fullmatch(name):
            return CheckedPlayer(GnuBackgammon(rules, found[1] or "2"), "GNU Backgammon", rules)
        if found := _FUNCTION.fullmatch(name):
            return CheckedPlayer(_imported(*found.groups()), name, rules)
    return EnginePlayer(Engine(rules, weights=weights_path(name), threads=1), Level(plies))


def threads_for(players: Iterable[Player], threads: int | None) -> int:
    """So many, or by default all cores. A user's function is not trusted to allow more than one."""
    functions = (player.function for player in players if isinstance(player, CheckedPlayer))
    are_safe = all(isinstance(function, GnuBackgammon) for function in functions)
    return checked_threads(threads) if threads or are_safe else 1


def _imported(module: str, name: str) -> Player:
    try:
        found: object = pkgutil.resolve_name(f"{module}:{name}")
    except Exception as error:
        raise TavlaError(f"cannot import {module}:{name}: {error!r}") from error
    if not callable(found):
        raise TavlaError(f"{module}:{name} is not a function")
    return found
