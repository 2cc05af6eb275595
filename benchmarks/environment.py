"""Random games a second in the environments, beside OpenSpiel's backgammon.

All are driven from Python, on one core and in turns. It needs `pip install open_spiel`.
With `--earlier`, it compares the games against level 4 with those of another version instead.
"""

import argparse
import os
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np

import tavla
from tavla.engine import Estimate

from versions import SOURCE, source_folder

_ROUNDS, _GAMES, _AT_ONCE = 10, 100, 1024
_TURNS_WITH_EARLIER = 4


def our_games(envs: Any, chance: np.random.Generator, games: int) -> int:
    """So many or a few more, in a vector environment. Those that are under way do not count."""
    observations, ended = envs.reset(seed=int(chance.integers(2**32)))[0], 0
    while ended < games:
        masks = observations["action_mask"]
        allowed = np.flatnonzero(masks.view(bool))
        firsts = np.searchsorted(allowed, np.arange(len(masks) + 1) * masks.shape[1])
        actions = allowed[chance.integers(firsts[:-1], firsts[1:])] % masks.shape[1]
        observations, _, over, _, _ = envs.step(actions)
        ended += int(over.sum())
    return ended


def our_game(env: Any, chance: random.Random) -> None:
    """Each action is one die, and comes with its observation."""
    env.reset(seed=chance.getrandbits(32))
    for _ in env.agent_iter():
        observation, _, terminated, _, _ = env.last()
        env.step(None if terminated else chance.choice(observation["action_mask"].nonzero()[0]))


def their_game(game: Any, chance: random.Random, *, observing: bool) -> None:
    """Each action is two dice."""
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            outcomes, weights = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(chance.choices(outcomes, weights)[0])
            continue
        if observing:
            state.observation_tensor(), state.legal_actions_mask()
        state.apply_action(chance.choice(state.legal_actions()))


def rate_against_level_4(at_once: int) -> float:
    """Games a second."""
    envs, chance = tavla.rl.vector_env(at_once, opponent=4), np.random.default_rng(0)
    our_games(envs, chance, 1)  # loads the kernels
    started = time.process_time()
    return our_games(envs, chance, max(5 * at_once, 10 * _GAMES)) / (time.process_time() - started)


def beside_earlier(earlier: Path) -> None:
    """The two versions take turns, each in a process of its own."""

    def rate(source: Path, at_once: int) -> float:
        program = f"import environment; print(environment.rate_against_level_4({at_once}))"
        paths = {"PYTHONPATH": os.pathsep.join([str(source), str(Path(__file__).parent)])}
        return float(
            subprocess.check_output([sys.executable, "-c", program], env=os.environ | paths)
        )

    for at_once in (16, 128):
        rates = [
            (rate(SOURCE, at_once), rate(earlier, at_once)) for _ in range(_TURNS_WITH_EARLIER)
        ]
        ratio, (now, before) = Estimate.of([a / b for a, b in rates]), np.mean(rates, axis=0)
        print(
            f"vector_env({at_once}, opponent=4): {now:,.0f} games a second against {before:,.0f}, "
            f"or {ratio.mean:.1f} ± {ratio.margin:.1f} times"
        )


def beside_open_spiel() -> None:
    """Print each rate, and how many times the first it is."""
    import pyspiel

    chance, env, game = random.Random(0), tavla.rl.env(), pyspiel.load_game("backgammon")
    numbers, both_sides = np.random.default_rng(0), tavla.rl.vector_env(_AT_ONCE)
    against = {level: tavla.rl.vector_env(16, opponent=level) for level in (1, 4)}

    def repeated(play: Any, *arguments: Any, **options: Any) -> Any:
        return lambda: len([play(*arguments, **options) for _ in range(_GAMES)])

    players = {
        "OpenSpiel, with observations and masks": repeated(
            their_game, game, chance, observing=True
        ),
        "OpenSpiel, without": repeated(their_game, game, chance, observing=False),
        "tavla.rl.env": repeated(our_game, env, chance),
        f"vector_env({_AT_ONCE})": lambda: our_games(both_sides, numbers, 10 * _AT_ONCE),
        "vector_env(16, opponent=1)": lambda: our_games(against[1], numbers, _GAMES),
        "vector_env(16, opponent=4)": lambda: our_games(against[4], numbers, _GAMES),
    }
    seconds, games = dict.fromkeys(players, 0.0), dict.fromkeys(players, 0)
    for number in range(_ROUNDS + 1):
        for name, play in players.items():
            started, played = time.process_time(), play()
            if number:  # the first round loads the kernels
                seconds[name] += time.process_time() - started
                games[name] += played
    rates = {name: games[name] / seconds[name] for name in players}
    for name, rate in rates.items():
        print(
            f"{name:<40}{rate:8.0f} games a second, {rate / next(iter(rates.values())):6.2f} times"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--earlier", type=source_folder, help="another version's src folder")
    if earlier := parser.parse_args().earlier:
        beside_earlier(earlier)
    else:
        beside_open_spiel()
