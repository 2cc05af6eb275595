"""`tavla train`."""

import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tavla.cli.common.options import Scheduler
from tavla.cli.common.progress import announcing_compilation
from tavla.rules.errors import TavlaError

if TYPE_CHECKING:
    from tavla.training.run import Run

_DEFAULTS: dict[str, Any] = {"games": 25_000, "seed": 1, "rate": 0.0025}
_ON_A_CLUSTER = 16
_REPORT_SECONDS = 10


def train(
    out: Annotated[Path, typer.Option(help="The folder for network and checkpoint.")] = Path(
        "training"
    ),
    games: Annotated[
        int | None, typer.Option(min=1, help=f"[default: {_DEFAULTS['games']}]")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, help=f"[default: {_DEFAULTS['seed']}]")] = None,
    rate: Annotated[
        float | None, typer.Option(help=f"The first learning rate.  [default: {_DEFAULTS['rate']}]")
    ] = None,
    start_from: Annotated[
        str | None, typer.Option(metavar="FILE", help="Go on from a weight file, or 'shipped'.")
    ] = None,
    widths: Annotated[
        str | None,
        typer.Option(metavar="A,B,C", help="Units in the hidden layers, or more for --start-from."),
    ] = None,
    checkpoint_seconds: Annotated[float, typer.Option(min=0)] = 60,
    parallel: Annotated[
        int | None,
        typer.Option(
            min=1,
            max=256,
            metavar="N",
            help="Play N rounds of 8 games at once, on all cores or a cluster.  "
            f"[default: 1, or {_ON_A_CLUSTER} with --scheduler]",
        ),
    ] = None,
    scheduler: Scheduler = None,
) -> None:
    """Train a network by self-play. Run it again to resume."""
    if rate is not None and not 0 < rate <= 0.1:
        raise TavlaError(f"--rate must be above 0 and at most 0.1, not {rate}")
    options: dict[str, Any] = {"games": games, "seed": seed, "rate": rate, "start_from": start_from}
    options |= {"parallel": parallel, "widths": widths}
    asked = {name: value for name, value in options.items() if value is not None}
    defaults: dict[str, Any] = _DEFAULTS | {"parallel": _ON_A_CLUSTER if scheduler else 1}
    for library in ("OPENBLAS", "MKL", "OMP"):  # read when NumPy is first imported
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    with announcing_compilation():
        from tavla.engine.search.evaluator import usable_cores
        from tavla.engine.workers import workers_at
        from tavla.training.run import Plan, Run

        run = Run.resume(out)
        if run is None:
            run = Run.begin(out, Plan(**defaults | asked))
        elif any(getattr(run.plan, name) != value for name, value in asked.items()):
            raise TavlaError(f"{out} holds another run ({run.plan.command()}): choose a new --out")
        else:
            print(f"Resuming after {run.games:,} games.", file=sys.stderr)
        with workers_at(scheduler, 1 if run.plan.parallel == 1 else usable_cores()) as workers:
            _train_with_progress(run, run.train(checkpoint_seconds, workers))
    print(f"{run.games:,} games played. The network is {run.network_path}")


def _train_with_progress(run: "Run", training: Iterator[list[float]]) -> None:
    """Report in lines rather than on a bar: a run of hours is mostly read from a log."""
    since, games_then, errors = time.monotonic(), run.games, []
    for latest in training:
        errors += latest
        seconds, left = time.monotonic() - since, max(run.plan.games - run.games, 0)
        if errors and (seconds >= _REPORT_SECONDS or not left):
            speed = (run.games - games_then) / seconds
            print(
                f"{run.games:,} of {run.plan.games:,} games, {speed:.0f} a second, "
                f"{left / speed / 60:.0f} min left; RMS error {sum(errors) / len(errors):.4f}",
                file=sys.stderr,
            )
            since, games_then, errors = time.monotonic(), run.games, []
