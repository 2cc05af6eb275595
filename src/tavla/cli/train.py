"""`tavla train`."""

import os
import statistics
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tavla.cli.common.options import Scheduler
from tavla.cli.common.progress import announcing_compilation
from tavla.rules.errors import TavlaError
from tavla.rules.options import Rules

if TYPE_CHECKING:
    from tavla.engine import DuelResult, Estimate
    from tavla.engine.workers import Workers
    from tavla.training.run import Run

_DEFAULTS: dict[str, Any] = {"games": 25_000, "seed": 1, "rate": 0.0025}
_RATE_TO_GO_ON = 0.0003
_ON_A_CLUSTER = 16
_DUEL_GAMES, _GAMES_PER_DUEL_GAME = 1000, 40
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
        float | None,
        typer.Option(
            help="The first learning rate.  "
            f"[default: {_DEFAULTS['rate']}, or {_RATE_TO_GO_ON} with --start-from]"
        ),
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
    """Train a network by self-play, and measure it against its start. Run it again to resume."""
    if rate is not None and not 0 < rate <= 0.1:
        raise TavlaError(f"--rate must be above 0 and at most 0.1, not {rate}")
    options: dict[str, Any] = {"games": games, "seed": seed, "rate": rate, "start_from": start_from}
    options |= {"parallel": parallel, "widths": widths}
    asked = {name: value for name, value in options.items() if value is not None}
    defaults: dict[str, Any] = _DEFAULTS | {"parallel": _ON_A_CLUSTER if scheduler else 1}
    defaults |= {"rate": _RATE_TO_GO_ON} if start_from else {}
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
            print(f"{run.games:,} games played. The network is {run.network_path}", flush=True)
            print(_verdict(_duel_with_its_start(run, workers).luck_adjusted, run.start_path))


def _verdict(gain: "Estimate", start: Path) -> str:
    """What a duel's result says of the new network."""
    figure = f"{gain} points a game against {start}, which it began from"
    if gain.mean > gain.margin:
        return f"It is better: {figure}."
    if gain.mean < -gain.margin:
        return f"It is WORSE: {figure}. Try more --games or a lower --rate."
    return f"It is not shown to be better: {figure}. `tavla duel` can play more games."


def _duel_with_its_start(run: "Run", workers: "Workers") -> "DuelResult":
    """A longer run makes a longer duel worth its time."""
    from tavla.engine.duels.games import DuelResult, play_pairs
    from tavla.engine.duels.players import player_of

    games = max(min(run.games, _DUEL_GAMES), run.games // _GAMES_PER_DUEL_GAME)
    print(f"Playing {games:,} games against the network that it began from.", file=sys.stderr)
    rules = Rules()
    players = player_of(run.network_path, rules), player_of(run.start_path, rules)
    pairs = play_pairs(players, rules, pairs=games // 2, seed=run.plan.seed, workers=workers)
    return DuelResult.of(pairs)


def _train_with_progress(run: "Run", training: Iterator[list[float]]) -> None:
    """Report in lines rather than on a bar: a run of hours is mostly read from a log."""
    since, games_then, errors = time.monotonic(), run.games, []
    for latest in training:
        errors += latest
        seconds, left = time.monotonic() - since, max(run.plan.games - run.games, 0)
        if seconds >= _REPORT_SECONDS or not left:
            speed = (run.games - games_then) / seconds
            error = f"; RMS error {statistics.fmean(errors):.4f}" if errors else ""
            print(
                f"{run.games:,} of {run.plan.games:,} games, {speed:.0f} a second, "
                f"{left / speed / 60:.0f} min left{error}",
                file=sys.stderr,
            )
            since, games_then, errors = time.monotonic(), run.games, []
