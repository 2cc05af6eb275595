"""The map of the 21 rolls, with the ban off, against GNU Backgammon and against our own ranking."""

import argparse
import json
import subprocess
from pathlib import Path
from typing import Any, get_args

import numpy as np

from tavla import Position, Rules
from tavla.analysis.phases import GamePhase, phase_of
from tavla.engine import Engine
from tavla.engine.boards import play_along
from tavla.engine.duels.gnubg import find_gnubg
from tavla.engine.kernels.dice import ROLL_CHANCES
from tavla.rules.dice import ALL_ROLLS
from tavla.training.bench import own_decisions

_APART = 13  # decisions between two that are taken, so that few are from one game
_MARKED = 0.03
_PHASES = get_args(GamePhase)


def varied_positions(engine: Engine, count: int) -> list[Position]:
    """One of each phase in turn, from the engine's games against itself."""
    found: dict[GamePhase, list[Position]] = {phase: [] for phase in _PHASES}
    each = -(-count // len(found))
    for number, (position, _) in enumerate(own_decisions(engine, seed=0)):
        is_early = min(position.mover.pips, position.opponent.pips) >= 150
        alike = found[phase_of(position, 0 if is_early else 99)]
        if number % _APART == 0 and len(alike) < each and position not in alike:
            alike.append(position)
        if all(len(some) == each for some in found.values()):
            break
    return [position for row in zip(*found.values(), strict=True) for position in row][:count]


def gnubg_maps(positions: list[Position], plies: int) -> list[Any]:
    """The moves and the equity of each roll of each position, in one list."""
    boards = [(one.opponent.counts[1:], one.mover.counts[1:]) for one in positions]
    script = Path(__file__).with_name("roll_map_gnubg.py")
    done = subprocess.run(
        [find_gnubg() or "gnubg", "-t", "-q", "-r", "-p", script],
        input=json.dumps([(board, roll, plies) for board in boards for roll in ALL_ROLLS]),
        capture_output=True,
        text=True,
        check=True,
    )
    answers: list[Any] = json.loads(done.stdout.rpartition("\ntavla ")[2])
    return answers


def compare(engine: Engine, positions: list[Position], plies: int) -> None:
    """Print the figures of one depth."""
    maps = [engine.roll_map(position, plies=plies) for position in positions]
    cells = [
        (one, cell) for one, found in zip(positions, maps, strict=True) for cell in found.rolls
    ]
    deeper = [engine.evaluate(position, plies=plies + 1).equity for position in positions]
    gaps, same, others, losses, pruned = [], [], [], [], []
    for (position, cell), (moves, equity) in zip(cells, gnubg_maps(positions, plies), strict=True):
        gaps.append(cell.equity - equity)
        same.append(position.after(cell.play) == position.after(play_along(moves, position)))
        judged = engine.compare(position, cell.roll, cell.play, plies=plies, away=None, shown=1)
        others.append(position.after(cell.play) != position.after(judged.ranked[0].play))
        losses.append(judged.loss)
        if not (after := position.after(cell.play)).is_over:
            pruned.append(abs(cell.equity + engine.evaluate(after, plies=plies).equity))
    by_roll, loss = np.reshape(gaps, (len(positions), -1)), np.array(losses)
    per_cell, of_mean = np.abs(by_roll), np.abs(by_roll @ ROLL_CHANCES)
    worst = int(per_cell.argmax())
    inexact = max(abs(found.mean - value) for found, value in zip(maps, deeper, strict=True))
    print(f"At {plies} plies, over {len(cells):,} rolls")
    print(f"  the mean against evaluate one ply deeper: at most {inexact:.1e}")
    print(f"  a roll against evaluate: mean {np.mean(pruned):.4f}, largest {max(pruned):.4f}")
    print(f"  GNU Backgammon, a roll: mean {per_cell.mean():.4f}, largest {per_cell.max():.4f}")
    print(f"    that is {cells[worst][0].id} with {cells[worst][1].roll}")
    print(f"  GNU Backgammon, the mean: mean {of_mean.mean():.4f}, largest {of_mean.max():.4f}")
    print(f"  GNU Backgammon, the same play: {np.mean(same):.1%}")
    for first, phase in enumerate(_PHASES[: len(positions)]):
        some = slice(first, None, len(_PHASES))
        alike = np.reshape(same, per_cell.shape)[some].mean()
        print(
            f"    {phase}: a roll {per_cell[some].mean():.4f}, largest {per_cell[some].max():.4f};"
            f" the mean {of_mean[some].mean():.4f}; the same play {alike:.0%}"
        )
    print(f"  our ranking, another play first: {np.mean(others):.1%}")
    print(
        f"    the loss then: mean {loss.sum() / max(sum(others), 1):.4f}, largest {loss.max():.4f}"
    )
    print(f"    over all rolls: mean {loss.mean():.5f}, {np.mean(loss >= _MARKED):.1%} marked")


def main() -> None:
    """Compare at each depth."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=50)
    parser.add_argument("--plies", type=int, nargs="+", default=[0, 1, 2], choices=range(3))
    options = parser.parse_args()
    if not find_gnubg():
        parser.error("GNU Backgammon is not installed")
    engine = Engine(Rules(hit_and_run=True), threads=1)
    positions = varied_positions(engine, options.positions)
    for plies in options.plies:
        compare(engine, positions, plies)


if __name__ == "__main__":
    main()
