"""The effective pip count against GNU Backgammon's, on races and bear-offs from the engine's games.

Its exact counts come from a one-sided database that `makebearoff` writes into a scratch folder,
which takes minutes. For longer races it has only its one-sided rollout.
"""

import argparse
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from tavla import Position, Rules
from tavla.engine import Engine
from tavla.engine.duels.gnubg import find_gnubg
from tavla.rules.position import has_contact
from tavla.rules.side import HOME_POINTS, rearmost

GNUBG = Path(find_gnubg() or "gnubg")


def races(engine: Engine, chance: random.Random) -> Iterator[list[Position]]:
    """The positions without contact of one game after another."""
    while True:
        position, found = Position.start(), []
        while not position.is_over:
            if not has_contact(position):
                found.append(position)
            roll = chance.randint(1, 6), chance.randint(1, 6)
            position = position.after(engine.best_play(position, roll, plies=0))
        yield found


def sample(engine: Engine, count: int, fits: Callable[[Position], bool]) -> list[Position]:
    """One position that fits from each of so many games."""
    chance = random.Random(1)
    games = (list(filter(fits, game)) for game in races(engine, chance))
    return [chance.choice(next(filter(None, games))) for _ in range(count)]


def output_of(*command: object, given: str = "") -> str:
    """What a program prints."""
    words = list(map(str, command))
    return subprocess.run(words, input=given, capture_output=True, text=True, check=True).stdout


def from_database(database: Path, positions: Sequence[Position]) -> list[float]:
    """The count of each side on roll."""
    program = GNUBG.with_name("bearoffdump")
    dumps = "".join(output_of(program, "-p", one.id, database) for one in positions)
    return [float(count) for count in re.findall(r"^EPC\s+([\d.]+)", dumps, re.MULTILINE)]


def from_rollout(positions: Sequence[Position]) -> list[float]:
    """The same, from 5,760 games each."""
    commands = "".join(f"set board {one.id}\nshow onesidedrollout\n" for one in positions)
    start = "set player 0 human\nset player 1 name mover\nnew game\nset turn mover\n"
    said = output_of(GNUBG, "-t", "-q", "-r", given=start + commands)
    return [float(count) for count in re.findall(r"^mover\s+([\d.]+)", said, re.MULTILINE)]


def report(title: str, counts: Sequence[float], references: Sequence[float]) -> None:
    """Print a line of differences, in pips."""
    differences = [one - other for one, other in zip(counts, references, strict=True)]
    sizes = list(map(abs, differences))
    print(
        f"{title:<58} mean {statistics.mean(differences):+.3f}, "
        f"mean size {statistics.mean(sizes):.3f}, largest {max(sizes):.3f}"
    )


def main() -> None:
    """Compare three kinds of position."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50, help="of each kind")
    parser.add_argument("--points", type=int, default=10, help="that the database covers")
    parser.add_argument("--database", type=Path, help="one of so many points, made before")
    options = parser.parse_args()
    engine, points = Engine(Rules(hit_and_run=True), threads=1), options.points

    def reaching(least: int, most: int, others_most: int) -> list[Position]:
        def fits(one: Position) -> bool:
            return least <= rearmost(one.mover) <= most and rearmost(one.opponent) <= others_most

        return sample(engine, options.positions, fits)

    home = reaching(1, HOME_POINTS, HOME_POINTS)
    near, far = reaching(HOME_POINTS + 1, points, points), reaching(points + 1, 24, 24)
    with tempfile.TemporaryDirectory() as scratch:
        database = options.database or Path(scratch, "one-sided.bd")
        if not options.database:
            flags = ("--no-gammon", "--no-compress", "--xhash-size=400000000")
            output_of(GNUBG.with_name("makebearoff"), "-o", points, "-f", database, *flags)
        exact_home, exact_near = (from_database(database, some) for some in (home, near))
    seconds = []

    def ours(positions: Sequence[Position]) -> Iterator[float]:
        for position in positions:
            started = time.process_time()
            yield engine.effective_pips(position.mover)[0]
            seconds.append(time.process_time() - started)

    print(f"Differences in pips, on {options.positions} positions each:")
    report("All home, less its database", list(ours(home)), exact_home)
    report(f"Last checker on 7 to {points}, less its database", list(ours(near)), exact_near)
    report("  its own rollout of those, less its database", from_rollout(near), exact_near)
    report(f"Last checker beyond {points}, less its rollout", list(ours(far)), from_rollout(far))
    longest = seconds[-options.positions :]
    print(f"A side of the last kind takes {1000 * statistics.mean(longest):.0f} ms of one core.")


if __name__ == "__main__":
    main()
