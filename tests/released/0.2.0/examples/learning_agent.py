"""An agent that learns by playing itself, then meets level 1: `python learning_agent.py [GAMES]`.

It scores each step by two weights: one for the point that it leaves, and one for the point where it
lands. REINFORCE makes the winner's steps likelier, and the loser's less likely.
"""

import sys

import numpy as np

import tavla

GAMES_AT_ONCE, RATE = 256, 0.08
SHAPE = (2, 2, 26, 5)  # leaving or landing; in a race or not; the point; the checkers on it
chance = np.random.default_rng(0)


def choose(weights: np.ndarray, observations: dict, *, greedy: bool = False) -> tuple:
    """An action for each game; and for each legal step its game, its weights, and its gradient."""
    seen = observations["observation"].astype(int)
    own, other = seen[:, :26], seen[:, 26:52]
    rearmost = sum(25 - (side[:, ::-1] > 0).argmax(axis=1) for side in (own, other))
    game, action = np.nonzero(observations["action_mask"])
    contact, source = (rearmost > 25)[game].astype(int), np.minimum(action // 6 + 1, 25)
    target = np.maximum(source - action % 6 - 1, 0)
    hits = (target > 0) & (other[game, 25 - target] == 1)
    landing = np.where(hits, 4, np.minimum(own[game, target], 3))
    leaving = np.minimum(own[game, source], 4)
    used = [
        np.ravel_multi_index((0, contact, source, leaving), SHAPE),
        np.ravel_multi_index((1, contact, target, landing), SHAPE),
    ]
    scores = weights[used[0]] + weights[used[1]]
    noisy = scores if greedy else scores + chance.gumbel(size=len(scores))
    chosen = np.lexsort((noisy, game))[np.cumsum(np.bincount(game)) - 1]
    gradient = -np.exp(scores) / np.bincount(game, np.exp(scores))[game]
    gradient[chosen] += 1
    return action[chosen], game, used, gradient


def learn(games: int) -> np.ndarray:
    """The weights after so many games against itself."""
    envs = tavla.rl.vector_env(GAMES_AT_ONCE)
    observations, info = envs.reset(seed=0)
    weights = np.zeros(np.prod(SHAPE))
    traces = np.zeros((GAMES_AT_ONCE, len(weights)))  # each game's gradient, for player 0
    played = 0
    while played < games:
        actions, game, used, gradient = choose(weights, observations)
        signs = 1 - 2 * info["player"]
        for indices in used:
            np.add.at(traces, (game, indices), signs[game] * gradient)
        observations, rewards, over, _, info = envs.step(actions)
        weights += RATE * (1 - played / games) * (signs * rewards)[over] @ traces[over] / 4
        traces[over] = 0
        played += over.sum()
    return weights


def win_rate(weights: np.ndarray, games: int) -> float:
    """The share of so many games that it wins against level 1."""
    envs = tavla.rl.vector_env(games, opponent=1)
    observations, results = envs.reset(seed=1)[0], np.zeros(games)
    while not results.all():  # only each one's first game counts, or short games would count more
        observations, rewards, *_ = envs.step(choose(weights, observations, greedy=True)[0])
        results = np.where(results == 0, rewards, results)
    return float((results > 0).mean())


if __name__ == "__main__":
    games = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    tests = max(games // 50, 100)
    rate = win_rate(learn(games), tests)
    margin = 1.96 * (rate * (1 - rate) / tests) ** 0.5
    print(f"After {games:,} games it wins {rate:.1%} ± {margin:.1%} of {tests:,} against level 1.")
