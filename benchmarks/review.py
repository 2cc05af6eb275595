"""A review of five games beside GNU Backgammon's of the same file, and how reading scales."""

import itertools
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tavla import Match
from tavla.engine import Engine
from tavla.engine.search.evaluator import usable_cores
from tavla.formats.mat.writing import write_mat
from tavla.formats.transcript import MAX_GAMES, TAVLA_WITHOUT_BAN, Game, Result
from tavla.rules.dice import keyed_dice

from peers import RULES, GnuBackgammon

_LENGTH = 25
_ITS_REVIEW = """
set threads 1
set analysis cube off
set analysis chequerplay evaluation plies 2
set analysis chequerplay evaluation cubeful off
import mat {}
analyse match
show statistics match
"""
_PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"


def five_games() -> list[Game]:
    """Between two level-2 players, who make the mistakes that a review is for."""
    match, engine, games = (
        Match(RULES, length=_LENGTH, dice=keyed_dice(b"review")),
        Engine(RULES),
        [],
    )
    for number in range(1, 6):
        score = match.score
        while match.phase != "next_game":
            roll = match.throw()
            if match.phase == "play":
                match.play(engine.best_play(match.position, roll, level=2))
        result = Result(match.results[-1].winner, match.results[-1].points)
        names = ("A", "B")
        games.append(
            Game(number, names, TAVLA_WITHOUT_BAN, _LENGTH, score, match.turns, None, result)
        )
        match.next_game()
    return games


def timed(command: list[str], typed: str = "") -> tuple[float, float, str]:
    """A whole process's CPU and wall seconds, and what it printed."""
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
    done = subprocess.run(command, input=typed, capture_output=True, text=True, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return sum(after[:2]) - sum(before[:2]), time.monotonic() - started, done.stdout + done.stderr


def analyze(path: Path, plies: int) -> tuple[float, float, str]:
    """`tavla analyze`, which prints its peak memory in MB last."""
    program = f"from tavla.cli.main import main\ntry: main()\nfinally: {_PEAK}"
    return timed([sys.executable, "-uc", program, "analyze", str(path), "--plies", str(plies)])


def main() -> None:
    """Print the figures."""
    if not GnuBackgammon.PROGRAM:
        sys.exit("This needs GNU Backgammon: install Debian's gnubg package.")
    games = five_games()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "match.mat")
        path.write_text(write_mat(games))
        ours, _, _ = analyze(path, 2)
        theirs, _, said = timed([GnuBackgammon.PROGRAM, "-t", "-q", "-r"], _ITS_REVIEW.format(path))
        if "Error rate" not in said:
            sys.exit(f"GNU Backgammon did not review the match:\n{said}")
        print(
            f"5 games, {sum(len(game.turns) for game in games)} turns, 2 plies, start-up included: "
            f"{ours:.1f} s of CPU against its {theirs:.1f}, a ratio of {ours / theirs:.2f}"
        )
        for count, plies in ((100, 2), (250, 0), (1000, 0), (5 * MAX_GAMES, 0)):
            texts = itertools.repeat(write_mat(games), count // 5)
            path.write_text("".join(texts))
            cpu, wall, said = analyze(path, plies)
            outcome = "refused" if "split it" in said else "reviewed"
            megabytes = next(line for line in reversed(said.splitlines()) if line.isdigit())
            print(
                f"{count:,} games at {plies} plies: {outcome} in {wall:.1f} s and {megabytes} MB, "
                f"on {cpu / wall:.2f} of {usable_cores()} cores"
            )


if __name__ == "__main__":
    main()
