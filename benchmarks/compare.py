"""Tavla beside GNU Backgammon and Open Sage in one run: error, CPU time and games."""

import argparse
import importlib.util
import json
import sys
from collections import defaultdict
from pathlib import Path

from tavla import Position
from tavla.engine.duels.games import DuelResult, Estimate, play_pairs
from tavla.engine.workers import on_threads

from peers import RULES, GnuBackgammon, OpenSage, Peer, Tavla

_TURN = 50


def compare_decisions(path: Path, players: dict[str, Peer]) -> None:
    """Players take turns at the decisions, so that a busy moment slows them all alike."""
    cases = [json.loads(line) for line in path.read_text().splitlines()]
    losses: dict[str, dict[str, list[float]]] = {name: defaultdict(list) for name in players}
    before = {name: player.cpu_seconds for name, player in players.items()}
    for start in range(0, len(cases), _TURN):
        for name, player in players.items():
            for case in cases[start : start + _TURN]:
                position = Position.from_id(case["position"])
                loss = case["loss"][position.after(player(position, case["roll"])).id]
                losses[name][case.get("kind", "all")].append(1000 * loss)
    print(f"{path.name}, {len(cases):,} decisions: CPU ms each, and the error with its interval")
    for name, player in players.items():
        errors = {kind: Estimate.of(own) for kind, own in losses[name].items()}
        figures = "".join(f"  {kind} {e.mean:5.2f} ± {e.margin:.2f}" for kind, e in errors.items())
        print(f"{name:<25}{1000 * (player.cpu_seconds - before[name]) / len(cases):8.2f}{figures}")


def play_games(ours: Tavla, name: str, theirs: Peer, games: int, seed: int) -> None:
    """A luck-adjusted duel, and the CPU time that each side took in it."""
    workers = on_threads(theirs.AT_ONCE)
    results = play_pairs((ours, theirs), RULES, pairs=games // 2, seed=seed, workers=workers)
    _, scored, adjusted = DuelResult.of(results)
    print(
        f"Our 2 plies against {name}, {games:,} games: {adjusted} points a game luck-adjusted, "
        f"{scored} as scored, in {ours.cpu_seconds / theirs.cpu_seconds:.3f} of its CPU time"
    )


def main() -> None:
    """Run the parts that are asked for."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("decisions", type=Path, nargs="*", help="such as decisions.jsonl")
    parser.add_argument("--gnubg-games", type=int, default=0, help="against its 2 plies")
    parser.add_argument("--sage-games", type=int, default=0, help="against its 2 plies")
    parser.add_argument("--seed", type=int, default=0, help="of the games")
    parser.add_argument("--weights", type=Path, help="in place of the shipped network")
    parser.add_argument("--earlier", type=Path, help="a second network, for the decisions")
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    if not GnuBackgammon.PROGRAM or not importlib.util.find_spec("bgsage"):
        sys.exit("This needs Debian's gnubg package, and pip install bgsage.")
    players: dict[str, Peer] = {}
    players |= {f"Tavla, {n} plies": Tavla(options.weights, plies=n) for n in range(4)}
    players |= {f"Tavla, level {n}": Tavla(options.weights, level=n) for n in (1, 2, 3)}
    if options.earlier:
        players |= {f"Earlier, {n} plies": Tavla(options.earlier, plies=n) for n in (0, 2)}
    players |= {f"GNU Backgammon, {n} plies": GnuBackgammon(n) for n in (0, 2)}
    players |= {f"Open Sage, {n} plies": OpenSage(f"{n + 1}ply") for n in (0, 2)}
    for path in options.decisions:
        compare_decisions(path, players)
    for name, theirs, games in (
        ("GNU Backgammon's", GnuBackgammon(2), options.gnubg_games),
        ("Open Sage's", OpenSage("3ply"), options.sage_games),
    ):
        if games:
            play_games(Tavla(options.weights, plies=2), name, theirs, games, options.seed)


if __name__ == "__main__":
    main()
