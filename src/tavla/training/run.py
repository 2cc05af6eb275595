"""A training run in a folder: its plan, its checkpoints and the network that it makes."""

import dataclasses
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from tavla.engine.archive import read_archive, write_archive
from tavla.engine.compiler.lanes import LANES
from tavla.engine.kernels.layout import BOARD_ROWS, INPUTS, MAX_WIDTH, OUTPUTS
from tavla.engine.weights import Weights, random_layers, weights_path, widened
from tavla.engine.workers import Workers
from tavla.files import discard_partials
from tavla.rules.errors import FileError, TavlaError, quoted
from tavla.training.learner import GAMES_PER_ROUND, Learner, Round

_KIND, _VERSION = "checkpoint", 2
_CHECKPOINT = "checkpoint.npz"
_HIDDEN_WIDTHS = (384, 256, 128)
_PRUNER_WIDTHS = (BOARD_ROWS, 128, 1)


@dataclass(frozen=True)
class Plan:
    """What a run was asked to do. The learning rate falls in a line from `rate` to zero.

    `parallel` rounds are played by the same network, so that they can be played at once.
    `widths`, such as "512,256,128", are the units of the hidden layers; a network can only grow.
    """

    games: int
    seed: int
    rate: float
    start_from: str | None = None
    parallel: int = 1
    widths: str | None = None

    def command(self) -> str:
        """The command that repeats the run."""
        start = f" --start-from {Path(self.start_from).name}" if self.start_from else ""
        more = start + (f" --parallel {self.parallel}" if self.parallel > 1 else "")
        more += f" --widths {self.widths}" if self.widths else ""
        return f"tavla train --games {self.games} --seed {self.seed} --rate {self.rate:g}{more}"


class Run:
    """Trains into `folder`, and can be killed at any moment."""

    def __init__(self, folder: Path, plan: Plan, weights: Weights) -> None:
        self.folder = folder
        self.plan = plan
        self._earlier_runs = list(weights.recipe)
        self._learner = Learner(weights, plan.seed)
        self._cpu_seconds = 0.0

    @classmethod
    def begin(cls, folder: Path, plan: Plan) -> "Run":
        """Start from the plan's weight file, or from random weights."""
        random, widths = np.random.default_rng(plan.seed), _parse_widths(plan.widths)
        if plan.start_from:
            weights = Weights.load(weights_path(plan.start_from))
            if widths:
                weights = dataclasses.replace(weights, value=widened(weights.value, widths, random))
        else:
            value = random_layers((INPUTS, *(widths or _HIDDEN_WIDTHS), OUTPUTS), random)
            weights = Weights(value, random_layers(_PRUNER_WIDTHS, random))
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"cannot make the folder {folder}: {error.strerror}") from error
        run = cls(folder, plan, weights)
        weights.save(run.start_path)
        return run

    @classmethod
    def resume(cls, folder: Path) -> "Run | None":
        """Go on from the folder's checkpoint, if it has one."""
        path = folder / _CHECKPOINT
        if not path.exists():
            return None
        header, arrays = read_archive(path, _KIND, _VERSION)
        weights = Weights.from_arrays(arrays, header["earlier_runs"], path)
        run = cls(folder, Plan(**header["plan"]), weights)
        run._learner.restore(arrays, header["rounds"], header["positions"])
        run._cpu_seconds = header["cpu_seconds"]
        if not run.start_path.exists():
            weights.save(run.start_path)
        return run

    @property
    def games(self) -> int:
        """The games played so far."""
        return self._learner.rounds * GAMES_PER_ROUND

    @property
    def network_path(self) -> Path:
        """Where each checkpoint also leaves a weight file."""
        return self.folder / "network.npz"

    @property
    def start_path(self) -> Path:
        """The network that it began from. If that file is lost, the one that it resumed from."""
        return self.folder / "start.npz"

    def train(self, checkpoint_seconds: float, workers: Workers) -> Iterator[list[float]]:
        """Play the rest of the plan, yielding each step's RMS error against its targets."""
        for path in (self.network_path, self.start_path, self.folder / _CHECKPOINT):
            discard_partials(path)
        saved = time.monotonic()
        while self.games < self.plan.games:
            left = math.ceil((self.plan.games - self.games) / GAMES_PER_ROUND)
            rounds = self._learner.play(min(self.plan.parallel, left), workers)
            errors = [error for error in map(self._learn, rounds) if error is not None]
            if self.games >= self.plan.games or time.monotonic() - saved >= checkpoint_seconds:
                self._save()
                saved = time.monotonic()
            yield errors

    def _learn(self, played: Round) -> float | None:
        rate = self.plan.rate * (1 - self.games / self.plan.games)
        started = time.thread_time()
        error = self._learner.learn(played.lessons, rate)
        self._cpu_seconds += played.cpu_seconds + time.thread_time() - started
        return error

    def _save(self) -> None:
        this_run: dict[str, Any] = {
            "command": self.plan.command(),
            "games": self.games,
            "core_hours": round(self._cpu_seconds / 3600, 3),
            "seed": self.plan.seed,
        }
        recipe = [*self._earlier_runs, this_run]
        dataclasses.replace(self._learner.average, recipe=recipe).save(self.network_path)
        header = {
            "plan": dataclasses.asdict(self.plan),
            "earlier_runs": self._earlier_runs,
            "rounds": self._learner.rounds,
            "positions": self._learner.replay.positions,
            "cpu_seconds": self._cpu_seconds,
        }
        snapshot = self._learner.snapshot()
        write_archive(self.folder / _CHECKPOINT, _KIND, _VERSION, header, snapshot)


def _parse_widths(text: str | None) -> list[int]:
    if text is None:
        return []
    allowed = {str(width) for width in range(LANES, MAX_WIDTH + 1, LANES)}
    widths = text.replace(",", " ").split()
    if len(widths) != len(_HIDDEN_WIDTHS) or not allowed.issuperset(widths):
        raise TavlaError(
            f"--widths takes three multiples of {LANES} up to {MAX_WIDTH}, such as 512,256,128, "
            f"not {quoted(text)}"
        )
    return [int(width) for width in widths]
