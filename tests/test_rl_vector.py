import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import DictInfoToList, RecordEpisodeStatistics

import tavla
from tavla import Position, TavlaError
from tavla.engine import Engine
from tavla.engine.duels.players import player_of
from tavla.engine.weights import SHIPPED_WEIGHTS
from tavla.rl import encoding
from tavla.rl.kernels import DICE, PASS
from tavla.rl.opponent import opponent_of
from tavla.rules.position import has_contact

import learning_agent
from support.positions import ALLOWED, BAN, START


def first_play(position, roll):
    return position.legal_plays(roll)[0]


def at_random(observations, chance):
    masks = observations["action_mask"]
    return ((1 + chance.random(masks.shape)) * masks).argmax(axis=1)


def sides(row):
    return ({point: int(row[side + point]) for point in range(1, 26)} for side in (0, 26))


@pytest.mark.filterwarnings("ignore:an action outside the action_mask")
@pytest.mark.parametrize("opponent", [None, 1, first_play])
def test_gymnasiums_own_check(opponent):
    check_env(tavla.rl.gym_env(opponent=opponent), skip_render_check=True)


@pytest.mark.parametrize("rules", [None, ALLOWED])
def test_a_game_goes_as_in_the_single_environment(rules):
    envs, single, chance = (
        tavla.rl.vector_env(3, rules),
        tavla.rl.env(rules),
        np.random.default_rng(0),
    )
    (observations, info), ended, last_player = envs.reset(seed=1), 0, None
    while ended < 10:
        assert observations in envs.observation_space
        row = observations["observation"][1]
        if info["player"][1] != last_player:
            roll = np.repeat(np.arange(1, 7), row[52:58])[:2]
            single.reset(options={"position": Position.from_points(*sides(row)), "roll": roll})
        for name, part in single.observe("player_0").items():
            assert observations[name][1].tolist() == part.tolist()
        last_player, actions = info["player"][1], at_random(observations, chance)
        single.step(actions[1])
        observations, rewards, over, _, info = envs.step(actions)
        assert (rewards[1], over[1]) == (
            single.rewards["player_0"],
            single.terminations["player_0"],
        )
        if over[1]:
            observations, rewards, over, _, info = envs.step(at_random(observations, chance))
            assert (rewards[1], over[1], observations["observation"][1, 6]) == (0, False, 5)
            ended, last_player = ended + 1, None


@pytest.mark.parametrize(
    ("opponent", "lowest", "highest"),
    [(4, -2, -1.3), (SHIPPED_WEIGHTS, -2, -1.3), (first_play, -1.3, 1.3)],
    ids=["level", "weights", "function"],
)
def test_rewards_and_last_boards_are_the_agents(opponent, lowest, highest):
    envs = RecordEpisodeStatistics(tavla.rl.vector_env(8, opponent=opponent))
    envs, chance, results = DictInfoToList(envs), np.random.default_rng(0), []
    observations, _ = envs.reset(seed=0)
    while len(results) < 24:
        observations, rewards, over, _, infos = envs.step(at_random(observations, chance))
        for game in np.flatnonzero(over):
            own, other = observations["observation"][game, [0, 26]]
            assert rewards[game] == (2 - (other > 0) if own == 15 else (own > 0) - 2)
            results.append(infos[game]["episode"]["r"])
    assert lowest <= np.mean(results) <= highest


@pytest.mark.parametrize(("level", "rules"), [(1, None), (3, ALLOWED), (4, None)])
def test_the_compiled_opponent_plays_as_its_level_does(level, rules):
    """Level 4 values only the promising plays in contact, and so may differ now and then."""
    engine, rules = Engine(rules, threads=1), rules or BAN
    player = player_of(level, rules)
    compiled, plain = opponent_of(player), opponent_of(lambda *decision: player(*decision))
    dice, position, rows, is_race = np.random.default_rng(level), START, [], []
    while len(rows) < 400:
        roll = tuple(dice.integers(1, 7, 2).tolist())
        row = encoding.row_of(position, rules).copy()
        row[np.add(roll, DICE - 1)] = 4 if roll[0] == roll[1] else 1
        rows.append(row)
        is_race.append(not has_contact(position))
        position = position.after(engine.best_play(position, roll, level=1 + len(rows) % 2 * 3))
        position = START if position.is_over else position
    boards = np.array([rows, rows])
    for opponent, seen in zip((compiled, plain), boards, strict=True):
        opponent(seen, np.arange(len(rows)))
    differs = (boards[0] != boards[1]).any(axis=1)
    assert sum(is_race) > 30
    assert not differs[is_race].any()
    assert differs.mean() <= (0.03 if level == 4 else 0)


@pytest.mark.parametrize("opponent", [None, 4])
def test_a_reset_mask_begins_only_those_games(opponent):
    envs = RecordEpisodeStatistics(tavla.rl.vector_env(6, opponent=opponent))
    chance, over = np.random.default_rng(0), np.zeros(6, bool)
    with pytest.raises(TavlaError, match="first reset"):
        envs.reset(options={"reset_mask": over})
    before, _ = envs.reset(seed=0)
    while not over.any():
        before, _, over, _, _ = envs.step(at_random(before, chance))
    for mask in ([True], [0, 1, 0, 0, 0, 0], "all"):
        with pytest.raises(TavlaError, match="reset_mask must be 6 booleans"):
            envs.reset(options={"reset_mask": mask})
    after, info = envs.reset(options={"reset_mask": over})
    assert info["_player"].tolist() == over.tolist()
    for name, part in before.items():
        assert after[name][~over].tolist() == part[~over].tolist()
    assert after["observation"][over][:, [0, 26]].max() == 0  # nothing is borne off
    # The next step is a move in the new game, and not another restart.
    with pytest.warns(UserWarning, match="action_mask"):
        _, rewards, *_ = envs.step(np.where(over, PASS, at_random(after, chance)))
    assert set(rewards[over]) == {-2}


def test_a_seed_gives_the_same_games():
    def boards(seed):
        envs, chance = tavla.rl.vector_env(4, opponent=1), np.random.default_rng(0)
        observations, _ = envs.reset(seed=seed)
        for _ in range(30):
            observations, *_ = envs.step(at_random(observations, chance))
        return observations["observation"].tolist()

    assert boards(1) == boards(1) != boards(2)


def test_a_masked_action_loses_its_game_and_what_is_no_action_is_refused():
    envs = tavla.rl.vector_env(2)
    with pytest.raises(TavlaError, match="reset"):
        envs.step([0, 0])
    legal = envs.reset(seed=0)[0]["action_mask"].argmax(axis=1)
    for actions in ([0], [0, 151], [-1, 0], [0.0, 1.0], None, [None, None]):
        with pytest.raises(TavlaError):
            envs.step(actions)
    with pytest.warns(UserWarning, match="action_mask"):
        _, rewards, over, _, info = envs.step([legal[0], 0])
    assert (rewards.tolist(), over.tolist(), info["illegal"].tolist()) == (
        [0, -2],
        [False, True],
        [False, True],
    )


@pytest.mark.thorough
def test_the_example_agent_learns():
    learnt = learning_agent.learn(6000)
    assert learning_agent.win_rate(learnt, 80) > learning_agent.win_rate(0 * learnt, 80) + 0.1
