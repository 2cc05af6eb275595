"""The Gymnasium environments: many games at once, or one of them."""

import warnings
from typing import Any, ClassVar

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from tavla.engine.arguments import whole_number
from tavla.engine.duels.players import PlayerLike, player_of
from tavla.engine.kernels.board import BOARD_BYTES
from tavla.rl import encoding
from tavla.rl.encoding import TURNED, Observation
from tavla.rl.kernels import DICE, FORFEIT, PASS, roll_dice, take_steps
from tavla.rules.errors import TavlaError
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position
from tavla.rules.state import points_won

Info = dict[str, Any]

_MAX_GAMES = 2**20
_THROWS = 36
_NO_ACTION = -1


class TavlaVectorEnv(VectorEnv):  # type: ignore[misc]
    """Without an opponent the agent plays both sides. An ended game restarts a step later."""

    metadata: ClassVar[dict[str, Any]] = {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int, rules: Rules | None, opponent: PlayerLike | None) -> None:
        self.num_envs = count = whole_number("num_envs", num_envs, 1, _MAX_GAMES)
        self.rules = rules_or_default(rules)
        self.single_action_space = encoding.action_space()
        self.single_observation_space = encoding.observation_space()
        self.action_space = batch_space(self.single_action_space, count)
        self.observation_space = batch_space(self.single_observation_space, count)
        self._opponent = None if opponent is None else player_of(opponent, self.rules)
        self._start = encoding.row_of(Position.start(), self.rules)
        self._seen = np.tile(self._start, (count, 1))
        self._masks = np.zeros((count, PASS + 1), np.int8)
        self._board = np.zeros(BOARD_BYTES, np.int8)
        self._players = np.zeros(count, np.int8)
        self._over: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begin every game."""
        super().reset(seed=seed, options=options)
        self._over = np.zeros(self.num_envs, bool)
        for game in range(self.num_envs):
            self._restart(game)
        return self._observations(), self._info(self._over)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Move a checker in each game. An action outside the mask loses its game, as a mars."""
        if (ended := self._over) is None:
            raise TavlaError("call reset() before step()")
        points = np.empty(self.num_envs)
        throws = self.np_random.integers(_THROWS, size=self.num_envs)
        chosen = np.where(ended, _NO_ACTION, self._checked(actions))
        take_steps(self._seen, self._masks, self._board, chosen, throws, points, self._players)
        if (illegal := points == FORFEIT).any():
            warnings.warn("an action outside the action_mask has lost its game", stacklevel=2)
        if self._opponent:
            for game in np.flatnonzero(self._players).tolist():
                if points[game]:  # the agent has won, and sees that from its own side
                    self._seen[game], self._players[game] = self._seen[game, TURNED], 0
                else:
                    points[game] = -self._let_opponent_play(game)
        for game in np.flatnonzero(ended).tolist():
            self._restart(game)
        self._over = over = points != 0
        self._masks[over] = np.arange(PASS + 1) == PASS  # so that a policy has something to choose
        return self._observations(), points, over.copy(), np.zeros_like(over), self._info(illegal)

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise TavlaError(f"expected {self.num_envs} actions, not the shape {array.shape}")
        if array.dtype.kind not in "iu":
            raise encoding.not_an_action(array.tolist()[0])
        if (outside := (array < 0) | (array > PASS)).any():
            raise encoding.not_an_action(int(array[outside][0]))
        return array.astype(np.int64, copy=False)

    def _observations(self) -> Observation:
        return {"observation": self._seen.copy(), "action_mask": self._masks.copy()}

    def _info(self, illegal: NDArray[np.bool_]) -> Info:
        """Gymnasium wants each key beside a mask of the games that have it."""
        every = np.ones(self.num_envs, bool)
        players = self._players.copy()
        return {"player": players, "_player": every, "illegal": illegal.copy(), "_illegal": every}

    def _restart(self, game: int) -> None:
        self._seen[game], self._players[game] = self._start, self.np_random.integers(2)
        self._roll(game)
        if self._players[game] and self._opponent:
            self._let_opponent_play(game)

    def _roll(self, game: int) -> None:
        first, second = divmod(int(self.np_random.integers(_THROWS)), 6)
        roll_dice(self._seen[game], self._masks[game], self._board, first + 1, second + 1)

    def _let_opponent_play(self, game: int) -> int:
        """Give the points that its play wins."""
        assert self._opponent
        row = self._seen[game].tobytes()
        position, (high, low, *_) = Position(*encoding.sides_in(row)), encoding.dice_in(row)
        after = position.after(self._opponent(position, (high, low)))
        self._seen[game, DICE:], self._players[game] = self._start[DICE:], 0
        self._seen[game, :DICE] = after.mover.counts + after.opponent.counts
        if after.is_over:
            return points_won(after)
        self._roll(game)
        return 0


class TavlaGymEnv(gymnasium.Env):  # type: ignore[misc]
    """One game of the vector environment."""

    def __init__(self, rules: Rules | None, opponent: PlayerLike | None) -> None:
        self._games = TavlaVectorEnv(1, rules, opponent)
        self.action_space = self._games.single_action_space
        self.observation_space = self._games.single_observation_space

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begin a game."""
        super().reset(seed=seed, options=options)
        self._games.np_random = self.np_random
        observations, infos = self._games.reset()
        return _first(observations), _first(infos)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        """Move a checker."""
        observations, rewards, over, _, infos = self._games.step([action])
        return _first(observations), float(rewards[0]), bool(over[0]), False, _first(infos)


def _first(batch: Info) -> Info:
    return {name: values[0] for name, values in batch.items() if not name.startswith("_")}
