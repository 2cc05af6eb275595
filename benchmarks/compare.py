"""Tavla beside GNU Backgammon and Open Sage in one run: error, CPU time and games."""

import argparse
import importlib.util
import json
import sys
from pathlib import Path

from tavla import Position
from tavla.engine.levels import LEVELS, Level
from tavla.training.duel import Estimate, duel
from tavla.training.workers import Threads

from peers import RULES, GnuBackgammon, OpenSage, Tavla

_DUEL_THREADS = 8


def compare_decisions(path: Path, players: dict[str, Tavla | GnuBackgammon | OpenSage]) -> None:
    """Players take turns at each decision, so that a busy moment slows them all alike."""
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    losses = dict.fromkeys(players, 0.0)
    for start in range(0, len(cases), 50):
        for name, player in players.items():
            for case in cases[start : start + 50]:
                position = Position.from_id(case["position"])
                losses[name] += case["loss"][position.after(player(position, case["roll"])).id]
    yardstick = players["GNU Backgammon, 2 plies"].cpu_seconds
    print(f"{len(cases):,} decisions{'error':>22}{'CPU ms':>10}  share of GNU Backgammon's 2 plies")
    for name, player in players.items():
        error, milliseconds = (1000 * x / len(cases) for x in (losses[name], player.cpu_seconds))
        print(f"{name:<29}{error:8.2f}{milliseconds:10.2f}{player.cpu_seconds / yardstick:8.3f}")


def play_games(plies: int, their_plies: int, games: int, weights: Path | None) -> None:
    """A luck-adjusted duel with GNU Backgammon."""
    players = Tavla(Level(plies), weights), GnuBackgammon(their_plies)
    results = duel(players, RULES, pairs=games // 2, seed=0, workers=Threads(_DUEL_THREADS))
    scored, adjusted = map(Estimate.of, zip(*results, strict=True))
    print(
        f"Our {plies} plies against its {their_plies}, {games:,} games: "
        f"{adjusted} points a game luck-adjusted, {scored} as scored"
    )


def main() -> None:
    """Run the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decisions", type=Path, nargs="?", help="a decisions.jsonl")
    parser.add_argument("--games", type=int, default=2000, help="against its 0 plies")
    parser.add_argument("--deep-games", type=int, default=0, help="against its 2 plies")
    parser.add_argument("--weights", type=Path)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    if not GnuBackgammon.PROGRAM:
        sys.exit("This needs GNU Backgammon: install Debian's gnubg package.")
    if options.decisions and options.decisions.exists():
        players = {f"Tavla, {n} plies": Tavla(Level(n), options.weights) for n in range(4)}
        players |= {f"Tavla, level {n}": Tavla(LEVELS[n], options.weights) for n in (1, 2, 3)}
        players |= {f"GNU Backgammon, {n} plies": GnuBackgammon(n) for n in range(3)}
        if importlib.util.find_spec("bgsage"):
            players |= {f"Open Sage, {n} plies": OpenSage(n) for n in (0, 2)}
        else:
            print("Open Sage is left out: pip install bgsage")
        compare_decisions(options.decisions, players)
    else:
        print("The decisions are skipped: give the path of a decisions.jsonl")
    for their_plies, games in ((0, options.games), (2, options.deep_games)):
        if games:
            play_games(2, their_plies, games, options.weights)


if __name__ == "__main__":
    main()
