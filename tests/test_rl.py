import copy
import hashlib
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

import tavla
from tavla import IllegalPlayError, Position, TavlaError
from tavla.rules.position import begin_turn
from tavla.rules.turn import choices

from support.positions import (
    ALLOWED,
    BAN,
    COVER_THEN_LEAVE,
    ONLY_PLAYS,
    START,
    result_ids,
    situations,
)

VARIANTS = [{"rules": BAN}, {"rules": ALLOWED}, {"opponent": 2}]
# These are PettingZoo's remarks on any environment that has its mask in the observation.
pytestmark = pytest.mark.filterwarnings("ignore:Observation (is not|space for each)")


@pytest.mark.parametrize("options", VARIANTS)
def test_pettingzoos_own_tests(options):
    def make(**more):
        return tavla.rl.env(**options, **more)

    api_test(make(), num_cycles=200)
    seed_test(make, num_cycles=100)
    render_test(make, custom_tests={"svg": lambda picture: picture.startswith("<svg")})


def reachable(env, seen):
    """The positions in which the next turn can begin."""
    observation = env.observe("player_0")
    if not observation["observation"][-1] or env.terminations["player_0"]:
        return {env.position.id}
    if (key := observation["observation"].tobytes()) in seen:
        return set()
    seen.add(key)
    found = set()
    for action in np.flatnonzero(observation["action_mask"]):
        branch = copy.copy(env)
        vars(branch).update({k: copy.copy(v) for k, v in vars(env).items() if k != "_random"})
        branch.step(action)
        found |= reachable(branch, seen)
    return found


def test_the_masks_reach_exactly_the_legal_plays():
    named = [(Position.from_id(name), roll) for _, name, roll, *_ in ONLY_PLAYS]
    named += [(COVER_THEN_LEAVE, (2, 2)), (START, (3, 3))]
    cases = [(*case, rules) for case in named for rules in (BAN, ALLOWED)]
    for position, roll, rules in [*cases, *situations(250, seed=8)]:
        env = tavla.rl.env(rules).unwrapped
        env.reset(options={"position": position, "roll": roll})
        assert sorted(reachable(env, set())) == result_ids(
            position, position.legal_plays(roll, rules)
        )


def test_every_mask_has_the_steps_of_the_plain_rules():
    named = [(Position.from_id(name), roll) for _, name, roll, *_ in ONLY_PLAYS]
    cases = [(*case, rules) for case in named for rules in (BAN, ALLOWED)]
    chance, envs = random.Random(0), {rules: tavla.rl.env(rules) for rules in (BAN, ALLOWED)}
    for position, roll, rules in [*cases * 4, *situations(1500, seed=9)]:
        (env := envs[rules]).reset(options={"position": position, "roll": roll})
        node = choices(begin_turn(position, roll, rules)).nodes[0]
        assert env.last()[0]["action_mask"][150] == (not node.branches)
        while branches := {6 * step.source + die - 7: to for step, die, to in node.branches}:
            assert set(np.flatnonzero(env.observe("player_0")["action_mask"])) == set(branches)
            env.step(action := chance.choice(list(branches)))
            node = branches[action]
        assert env.position.opponent.counts == node.turn.mover or position == env.position


@pytest.mark.parametrize(
    ("rules", "digest"), [(BAN, "cb6ba8abdc1e6602"), (ALLOWED, "0b318d05878464dc")]
)
def test_seeds_give_the_games_that_they_gave_in_0_1_0(rules, digest):
    env, chance, seen = tavla.rl.env(rules, render_mode="ansi"), random.Random(0), hashlib.sha256()
    for seed in range(20):
        env.reset(seed=seed)
        for agent in env.agent_iter():
            observation, reward, over, _, _ = env.last()
            views = [env.observe(one) for one in env.possible_agents]
            seen.update(b"".join(part.tobytes() for view in views for part in view.values()))
            seen.update(repr((agent, reward, over, env.position, env.roll)).encode())
            seen.update(env.render().encode() if seed == 0 else b"")
            env.step(None if over else chance.choice(np.flatnonzero(observation["action_mask"])))
    assert seen.hexdigest()[:16] == digest


def test_a_truncated_agent_leaves_with_none():
    env = tavla.rl.env()
    env.reset(seed=0)
    env.truncations.update(dict.fromkeys(env.agents, True))  # as a wrapper with a limit does
    for _ in env.agent_iter():
        env.step(None)
    assert env.agents == []


def test_a_mars_is_worth_2_and_ends_the_game_for_both():
    env = tavla.rl.env()
    env.reset(options={"position": Position.from_points({1: 1}, {6: 15}), "roll": (6, 5)})
    env.step(5)  # from the 1-point with the 6
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, *_ = env.last()
        assert terminated
        env.step(None)
    assert rewards == {"player_0": 2, "player_1": -2}


def test_an_action_outside_the_mask_is_refused_and_changes_nothing():
    env = tavla.rl.env()
    env.reset(options={"position": START, "roll": (5, 1)})
    before = env.observe("player_0")
    with pytest.raises(IllegalPlayError, match="19-point is blocked"):
        env.step(23 * 6 + 4)
    for action in {*range(-1, 153), None, 1.0, "a"} - {*np.flatnonzero(before["action_mask"])}:
        with pytest.raises(TavlaError):
            env.step(action)
    assert all(map(np.array_equal, before.values(), env.observe("player_0").values()))


def test_a_level_beats_random_play():
    env, chance, total = tavla.rl.env(opponent=4), random.Random(0), 0
    for seed in range(5):
        env.reset(seed=seed)
        for _ in env.agent_iter():
            observation, reward, terminated, *_ = env.last()
            total += reward
            env.step(
                None if terminated else chance.choice(np.flatnonzero(observation["action_mask"]))
            )
    assert total < -5
