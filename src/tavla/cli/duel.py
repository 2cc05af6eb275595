"""`tavla duel`."""

import functools
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tavla.cli.common.options import HitAndRun, Scheduler, Seed, Threads
from tavla.cli.common.progress import announcing_compilation, progress_bar
from tavla.cli.common.workers import workers_at
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules

if TYPE_CHECKING:
    from tavla.training.duel import Player

_PLAYER_HELP = "A level from 1 to 5, a weight file, or 'shipped'."


def duel(
    first: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    second: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    games: Annotated[int, typer.Option(min=4, max=10**6, help="Played in pairs.")] = 1000,
    plies: Annotated[int, typer.Option(min=0, max=3, help="For weight files.")] = 0,
    hit_and_run: HitAndRun = False,
    seed: Seed = 0,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Measure FIRST against SECOND in points a game, on mirrored dice."""
    rules, pairs = Rules(hit_and_run=hit_and_run), (games + 1) // 2
    with workers_at(scheduler, threads) as workers, announcing_compilation(), progress_bar() as bar:
        from tavla.training import duel as duels

        players = _player(first, rules, plies), _player(second, rules, plies)
        played = duels.duel(players, rules, pairs=pairs, seed=seed, workers=workers)
        results = list(bar.track(played, pairs, description="Playing"))
    scored, adjusted = map(duels.Estimate.of, zip(*results, strict=True))
    if as_json:
        estimates = {"scored": scored._asdict(), "luck_adjusted": adjusted._asdict()}
        print(json.dumps({"first": first, "second": second, "games": 2 * pairs} | estimates))
    else:
        print(f"{first} against {second}, {2 * pairs:,} games, in points a game with 95% intervals")
        print(f"luck-adjusted  {adjusted}\nas scored      {scored}")


def _player(name: str, rules: Rules, plies: int) -> "Player":
    from tavla.engine import Engine
    from tavla.engine.levels import LEVELS, choose_play
    from tavla.engine.weights import weights_path

    if re.fullmatch("[0-9]{1,9}", name) and not Path(name).exists():
        if int(name) not in LEVELS:
            raise TavlaError(f"the levels are 1 to 5, not {quoted(name)}")
        return functools.partial(choose_play, Engine(rules, threads=1), LEVELS[int(name)])
    engine = Engine(rules, weights=weights_path(name), threads=1)
    return functools.partial(engine.best_play, plies=plies)
