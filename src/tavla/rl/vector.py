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
from tavla.rl.kernels import FORFEIT, PASS, begin_turns, take_steps
from tavla.rl.opponent import opponent_of
from tavla.rules.errors import TavlaError, quoted
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position

Info = dict[str, Any]

_MAX_GAMES = 2**20
_THROWS = 36
_NO_ACTION = -1
_ONLY_PASS = np.arange(PASS + 1) == PASS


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
        self._opponent = None if opponent is None else opponent_of(player_of(opponent, self.rules))
        self._start = encoding.row_of(Position.start(), self.rules)
        self._seen = np.tile(self._start, (count, 1))
        self._masks = np.zeros((count, PASS + 1), np.int8)
        self._board = np.zeros(BOARD_BYTES, np.int8)
        self._players = np.zeros(count, np.int8)
        self._over: NDArray[np.bool_] | None = None

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        """Begin every game, or those in `options["reset_mask"]`."""
        games = self._checked_mask((options or {}).get("reset_mask"))
        super().reset(seed=seed, options=options)
        self._over = np.zeros_like(games) if self._over is None else self._over & ~games
        self._restart(games.nonzero()[0])
        self._let_opponent_play(np.zeros(self.num_envs))
        return self._observations(), self._info(np.zeros_like(games), games)

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        """Move a checker in each game. An action outside the mask loses its game, as a mars."""
        if (ended := self._over) is None:
            raise TavlaError("call reset() before step()")
        points = np.empty(self.num_envs)
        throws = self._draw(_THROWS, self.num_envs)
        chosen = np.where(ended, _NO_ACTION, self._checked(actions))
        take_steps(self._seen, self._masks, self._board, chosen, throws, points, self._players)
        if np.count_nonzero(illegal := points == FORFEIT):
            warnings.warn("an action outside the action_mask has lost its game", stacklevel=2)
        if self._opponent:  # the agent sees its win from its own side
            for game in (points > 0).nonzero()[0].tolist():
                self._seen[game], self._players[game] = self._seen[game, TURNED], 0
        if len(games := ended.nonzero()[0]):
            self._restart(games)
        self._let_opponent_play(points)
        self._over = over = points != 0
        self._masks[over] = _ONLY_PASS  # so that a policy has something to choose
        never = np.zeros(self.num_envs, bool)
        return self._observations(), points, over.copy(), never, self._info(illegal, ~never)

    def _checked_mask(self, mask: Any) -> NDArray[np.bool_]:
        if mask is None:
            return np.ones(self.num_envs, bool)
        games = np.array(mask)
        if games.shape != (self.num_envs,) or games.dtype != bool:
            raise TavlaError(f"reset_mask must be {self.num_envs} booleans, not {quoted(mask)}")
        if self._over is None and not games.all():
            raise TavlaError("the first reset() must begin every game")
        return games

    def _checked(self, actions: Any) -> NDArray[np.int64]:
        array = np.asarray(actions)
        if array.shape != (self.num_envs,):
            raise TavlaError(f"expected {self.num_envs} actions, not the shape {array.shape}")
        if array.dtype.kind not in "iu":
            raise encoding.not_an_action(array.tolist()[0])
        if np.count_nonzero(outside := (array < 0) | (array > PASS)):
            raise encoding.not_an_action(int(array[outside][0]))
        return array.astype(np.int64, copy=False)

    def _observations(self) -> Observation:
        return {"observation": self._seen.copy(), "action_mask": self._masks.copy()}

    def _info(self, illegal: NDArray[np.bool_], games: NDArray[np.bool_]) -> Info:
        """Gymnasium wants each key beside a mask of the games that have it."""
        players = self._players.copy()
        return {"player": players, "_player": games, "illegal": illegal, "_illegal": games}

    def _restart(self, games: NDArray[np.intp]) -> None:
        self._seen[games] = self._start
        self._players[games] = self._draw(2, len(games))
        self._begin_turns(games, np.zeros(self.num_envs))

    def _let_opponent_play(self, points: NDArray[np.float64]) -> None:
        """Where it wins, `points` gets the agent's loss."""
        if self._opponent and len(games := self._players.nonzero()[0]):
            self._opponent(self._seen, games)
            self._players[games] = 0
            self._begin_turns(games, points)

    def _begin_turns(self, games: NDArray[np.intp], points: NDArray[np.float64]) -> None:
        throws = self._draw(_THROWS, len(games))
        begin_turns(self._seen, self._masks, self._board, games, throws, points)

    def _draw(self, bound: int, count: int) -> NDArray[np.int64]:
        """For a few numbers, this is several times as fast as `integers`."""
        numbers: NDArray[np.int64] = (bound * self.np_random.random(count)).astype(np.int64)
        return numbers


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
