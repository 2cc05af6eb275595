"""GNU Backgammon as a player, where it is installed."""

import json
import os
import shutil
import subprocess
import threading
import weakref
from pathlib import Path
from typing import Any

from tavla.engine.boards import play_along
from tavla.rules.dice import Roll
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules
from tavla.rules.play import Play
from tavla.rules.position import Position
from tavla.rules.side import OFF

_ANSWER = "tavla "  # the program prints lines of its own too
_STARTING = threading.Lock()  # of two that make its folder at once, one ends


def find_gnubg() -> str | None:
    """The program. Debian keeps it among the games, and on Windows it has another name."""
    path = f"{os.environ.get('PATH', '')}{os.pathsep}/usr/games"
    return shutil.which("gnubg-cli", path=path) or shutil.which("gnubg", path=path)


def _end(running: "subprocess.Popen[str]") -> None:
    running.kill()
    running.communicate()


class _Process:
    """One running program, which ends when this is dropped."""

    def __init__(self) -> None:
        script = Path(__file__).with_name("inside_gnubg.py")
        self._running = running = subprocess.Popen(
            [find_gnubg() or "gnubg", "-t", "-q", "-r", "-p", script],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            encoding="ascii",
            errors="replace",
        )
        weakref.finalize(self, _end, running)

    def ask(self, question: object) -> Any:
        assert self._running.stdout
        print(json.dumps(question), file=self._running.stdin, flush=True)
        for line in self._running.stdout:
            if line.startswith(_ANSWER):
                return json.loads(line.removeprefix(_ANSWER))
        raise TavlaError("the program has ended; it must be a build that has Python")


class GnuBackgammon:
    """It plays without a cube, and counts a backgammon as 2. Each thread has its own process.

    `cpu_seconds` is measured inside the program, which also sleeps in each call.
    """

    def __init__(self, rules: Rules, plies: str) -> None:
        if plies not in ("0", "1", "2", "3", "4"):
            raise TavlaError(f"GNU Backgammon's plies are 0 to 4, not {quoted(plies)}")
        if not rules.hit_and_run:
            raise TavlaError(
                "GNU Backgammon does not know the ban on hit-and-run: "
                "play with --hit-and-run, or Rules(hit_and_run=True)"
            )
        if not find_gnubg():
            raise TavlaError("GNU Backgammon is not installed: there is no gnubg on the path")
        self.cpu_seconds = 0.0
        self._rules, self._plies, self._own = rules, plies, threading.local()

    def __reduce__(self) -> tuple[Any, ...]:
        """A cluster's worker starts its own."""
        return GnuBackgammon, (self._rules, self._plies)

    def __call__(self, position: Position, roll: Roll) -> Play:
        """Choose a play."""
        if not hasattr(self._own, "process"):
            with _STARTING:
                self._own.process = _Process()
                return self(position, roll)
        board = [position.opponent.counts[1:], position.mover.counts[1:]]
        points, seconds = self._own.process.ask([board, roll, int(self._plies)])
        self.cpu_seconds += seconds
        targets = (max(target, OFF) for target in points[1::2])
        return play_along(zip(points[::2], targets, strict=True), position)
