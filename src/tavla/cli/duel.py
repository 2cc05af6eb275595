"""`tavla duel`."""

import json
from typing import Annotated

import typer

from tavla.cli.common.options import (
    HitAndRun,
    Scheduler,
    Seed,
    Threads,
    WeightPlies,
    find_functions_here,
)
from tavla.cli.common.progress import announcing_compilation, progress_bar
from tavla.rules.options import Rules

_PLAYER_HELP = (
    "A level from 1 to 5; a weight file, or 'shipped'; your own module:function; "
    "or gnubg or gnubg:PLIES, which needs --hit-and-run."
)


def duel(
    first: Annotated[str, typer.Argument(help=_PLAYER_HELP)],
    second: Annotated[str, typer.Argument(help="The same.")],
    games: Annotated[int, typer.Option(min=4, max=10**6, help="Played in pairs.")] = 1000,
    plies: WeightPlies = 0,
    hit_and_run: HitAndRun = False,
    seed: Seed = 0,
    threads: Threads = None,
    scheduler: Scheduler = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Measure FIRST against SECOND in points a game, on mirrored dice."""
    from tavla.engine.duels.games import DuelResult, play_pairs
    from tavla.engine.duels.players import player_of, threads_for
    from tavla.engine.workers import workers_at

    rules, pairs = Rules(hit_and_run=hit_and_run), (games + 1) // 2
    find_functions_here(first, second)
    with announcing_compilation():
        players = player_of(first, rules, plies), player_of(second, rules, plies)
        with workers_at(scheduler, threads_for(players, threads)) as workers, progress_bar() as bar:
            played = play_pairs(players, rules, pairs=pairs, seed=seed, workers=workers)
            games, scored, adjusted = DuelResult.of(bar.track(played, pairs, description="Playing"))
    if as_json:
        estimates = {"scored": scored._asdict(), "luck_adjusted": adjusted._asdict()}
        print(json.dumps({"first": first, "second": second, "games": games} | estimates))
    else:
        print(f"{first} against {second}, {games:,} games, in points a game with 95% intervals")
        print(f"luck-adjusted  {adjusted}\nas scored      {scored}")
