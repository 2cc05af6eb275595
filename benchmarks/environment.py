"""Random games a second in the PettingZoo environment, beside OpenSpiel's backgammon.

Both are driven from Python, and in turns. It needs `pip install open_spiel`.
"""

import random
import time
from typing import Any

import pyspiel

import tavla

_ROUNDS, _GAMES = 10, 20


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


def main() -> None:
    """Print each rate, and ours as a share of it."""
    chance, env, game = random.Random(0), tavla.rl.env(), pyspiel.load_game("backgammon")
    players = {
        "Tavla, with observations and masks": lambda: our_game(env, chance),
        "OpenSpiel, with observations and masks": lambda: their_game(game, chance, observing=True),
        "OpenSpiel, without": lambda: their_game(game, chance, observing=False),
    }
    seconds = dict.fromkeys(players, 0.0)
    for _ in range(_ROUNDS):
        for name, play in players.items():
            started = time.process_time()
            for _ in range(_GAMES):
                play()
            seconds[name] += time.process_time() - started
    ours = next(iter(seconds.values()))
    for name, spent in seconds.items():
        print(
            f"{name:<40}{_ROUNDS * _GAMES / spent:7.1f} games a second; ours is {spent / ours:.2f}"
        )


if __name__ == "__main__":
    main()
