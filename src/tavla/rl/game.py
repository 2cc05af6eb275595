"""The PettingZoo environment: one game, in which an action is one checker moved by one die."""

import operator
import random
from typing import Any, ClassVar

import numpy as np
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from tavla.engine.duels.players import PlayerLike, player_of
from tavla.engine.kernels.board import BOARD_BYTES
from tavla.rl import encoding
from tavla.rl.encoding import TURNED, Observation
from tavla.rl.kernels import IS_MOVER, OTHER, PASS, roll_dice, take_step
from tavla.rules.diagram import diagram
from tavla.rules.dice import FACES, Roll, parse_roll
from tavla.rules.errors import IllegalPlayError, TavlaError, quoted
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position, begin_turn, require_unfinished
from tavla.rules.refusal import explain_attempt
from tavla.rules.side import CHECKERS, OFF
from tavla.rules.state import points_won
from tavla.rules.text_board import board_lines

_AGENTS = ("player_0", "player_1")


class OrderedEnv(OrderEnforcingWrapper):  # type: ignore[misc]
    """PettingZoo's wrapper, less its search for each attribute, which takes longer than a step."""

    def last(self, observe: bool = True) -> Any:
        """What the agent on turn sees, and has earned."""
        return self.env.last(observe) if self._has_reset else super().last(observe)


class TavlaEnv(AECEnv):  # type: ignore[misc]
    """`position` and `roll` are those with which the current turn began."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tavla_v0",
        "render_modes": ["ansi", "human", "svg"],
        "is_parallelizable": False,
    }
    agent_selection: str
    roll: Roll | None

    def __init__(
        self, rules: Rules | None, opponent: PlayerLike | None, render_mode: str | None
    ) -> None:
        super().__init__()
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise TavlaError(f"the render modes are {', '.join(modes)}, not {quoted(render_mode)}")
        self.rules, self.render_mode = rules_or_default(rules), render_mode
        self._opponent = None if opponent is None else player_of(opponent, self.rules)
        self.possible_agents = list(_AGENTS[: 1 if self._opponent else 2])
        self.action_spaces = {agent: encoding.action_space() for agent in self.possible_agents}
        self.observation_spaces = {a: encoding.observation_space() for a in self.possible_agents}
        self._random = random.Random()
        self._mask, self._board = np.zeros(PASS + 1, np.int8), np.zeros(BOARD_BYTES, np.int8)

    @property
    def position(self) -> Position:
        """The board as the current turn began."""
        return Position(*encoding.sides_in(self._before))

    def action_space(self, agent: str) -> Any:
        """An agent's actions."""
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        """What an agent sees."""
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game. With a `position` in the options player 0 starts, with any `roll` given."""
        start, roll = ((options or {}).get(name) for name in ("position", "roll"))
        if start is not None:
            require_unfinished(start)
        first_roll = None if roll is None else parse_roll(roll)
        if seed is not None:
            self._random.seed(operator.index(seed))
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._player = self._random.randrange(2) if start is None else 0
        self._seen = encoding.row_of(start or Position.start(), self.rules)
        self._begin_turn(first_roll)

    def observe(self, agent: str) -> Observation:
        """The board from an agent's side."""
        if agent == _AGENTS[self._player]:
            return {"observation": self._seen.copy(), "action_mask": self._mask.copy()}
        (seen := self._seen[TURNED])[IS_MOVER] = False
        return {"observation": seen, "action_mask": np.zeros_like(self._mask)}

    def step(self, action: Any) -> None:
        """Move a checker. An action outside the mask is refused, and changes nothing."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        try:
            number = operator.index(action)
        except TypeError:
            raise encoding.not_an_action(action) from None
        if not (0 <= number <= PASS and self._mask[number]):
            raise self._refusal(number)
        self._taken.append(number)
        if take_step(self._seen, self._mask, self._board, number):
            self._player = 1 - self._player
            self._begin_turn()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board from the mover's side: as text, printed, or as SVG."""
        mover, opponent = encoding.sides_in(row := self._seen.tobytes())
        if self.render_mode == "svg":
            return diagram(mover, opponent, title=_AGENTS[self._player], roll=self.roll)
        if self.render_mode is None:
            raise TavlaError("give tavla.rl.env a render_mode: ansi, human or svg")
        status = f"{_AGENTS[self._player]}, dice left {encoding.dice_in(row)}"
        counts = f"bar {mover.bar} and {opponent.bar}, off {mover.off} and {opponent.off}"
        text = "\n".join([*board_lines(mover, opponent, self._player), f"{status}, {counts}"])
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _begin_turn(self, roll: Roll | None = None) -> None:
        self._before, self.roll = self._seen.tobytes(), None
        self._taken: list[int] = []
        if self._before[OTHER + OFF] == CHECKERS:
            return self._end_game()
        first, second = roll or self._random.choices(FACES, k=2)
        self.roll = (first, second) if first > second else (second, first)
        if self._opponent and self._player == 1:
            position = self.position
            after = position.after(self._opponent(position, self.roll))
            self._seen, self._player = encoding.row_of(after, self.rules), 0
            return self._begin_turn()
        self.agent_selection = _AGENTS[self._player]
        return roll_dice(self._seen, self._mask, self._board, first, second)

    def _end_game(self) -> None:
        """The loser is on roll. These are the game's only rewards, so there are none to clear."""
        points, self._mask[:] = points_won(self.position), 0
        for agent in self.agents:
            self.rewards[agent] = -points if agent == _AGENTS[self._player] else points
            self.terminations[agent] = True
        self._accumulate_rewards()

    def _refusal(self, action: int) -> TavlaError:
        if not 0 <= action <= PASS:
            return encoding.not_an_action(action)
        if action == PASS:
            return IllegalPlayError("a checker can move, so one must")
        assert self.roll
        start, (source, die) = (
            begin_turn(self.position, self.roll, self.rules),
            encoding.step_of(action),
        )
        taken = tuple(map(encoding.step_of, self._taken))
        error = explain_attempt(start, taken, source, max(source - die, OFF))
        dice = "-".join(map(str, encoding.dice_in(self._seen.tobytes())[:2]))
        return error or IllegalPlayError.of("wrong_dice", roll=dice)
