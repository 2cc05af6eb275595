"""The environment: one game, in which an action is one checker moved by one die."""

import operator
import random
from typing import Any, ClassVar

from pettingzoo import AECEnv

from tavla.picture import draw_board
from tavla.rl import encoding
from tavla.rl.encoding import PASS, Observation
from tavla.rules.diagram import diagram
from tavla.rules.dice import FACES, Roll, parse_roll
from tavla.rules.errors import IllegalPlayError, TavlaError, quoted
from tavla.rules.options import Rules, rules_or_default
from tavla.rules.position import Position, begin_turn, require_unfinished
from tavla.rules.refusal import Reading, explain_attempt
from tavla.rules.side import CHECKERS, OFF, Side
from tavla.rules.state import points_won
from tavla.rules.turn import Turn, legal_steps

_AGENTS = ("player_0", "player_1")
_LEVELS = range(1, 6)


class TavlaEnv(AECEnv):  # type: ignore[misc]
    """`position` and `roll` are those with which the current turn began."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "tavla_v0",
        "render_modes": ["ansi", "human", "svg"],
        "is_parallelizable": False,
    }
    agent_selection: str
    _turn: Turn
    _taken: Reading
    _actions: list[int]

    def __init__(self, rules: Rules | None, opponent: int | None, render_mode: str | None) -> None:
        super().__init__()
        if opponent is not None and (isinstance(opponent, bool) or opponent not in _LEVELS):
            raise TavlaError(f"the levels are 1 to 5, not {quoted(opponent)}")
        if render_mode not in (None, *(modes := self.metadata["render_modes"])):
            raise TavlaError(f"the render modes are {', '.join(modes)}, not {quoted(render_mode)}")
        self.rules, self.render_mode, self._level = rules_or_default(rules), render_mode, opponent
        self.possible_agents = list(_AGENTS[: 1 if opponent else 2])
        self.action_spaces = {agent: encoding.action_space() for agent in self.possible_agents}
        self.observation_spaces = {a: encoding.observation_space() for a in self.possible_agents}
        self._random = random.Random()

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
        self._begin_turn(start or Position.start(), first_roll)

    def observe(self, agent: str) -> Observation:
        """The board from an agent's side."""
        is_mover = agent == _AGENTS[self._player]
        return encoding.observation_of(self._turn, self._actions, is_mover=is_mover)

    def step(self, action: Any) -> None:
        """Move a checker. An action outside the mask is refused, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if not hasattr(action, "__index__") or action not in self._actions:
            raise self._refusal(action)
        if action != PASS:
            step = encoding.step_of(int(action))
            self._turn, self._taken = self._turn.take(*step).turn, (*self._taken, step)
            self._find_actions()
        if self._actions == [PASS]:
            self._player = 1 - self._player
            self._begin_turn(Position(Side(self._turn.opponent), Side(self._turn.mover)))
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board from the mover's side: as text, printed, or as SVG."""
        mover, opponent = Side(self._turn.mover), Side(self._turn.opponent)
        if self.render_mode == "svg":
            return diagram(mover, opponent, title=_AGENTS[self._player], roll=self.roll)
        if self.render_mode is None:
            raise TavlaError("give tavla.rl.env a render_mode: ansi, human or svg")
        status = f"{_AGENTS[self._player]}, dice left {list(self._turn.dice)}"
        counts = f"bar {mover.bar} and {opponent.bar}, off {mover.off} and {opponent.off}"
        text = f"{draw_board(mover, opponent, self._player).plain}\n{status}, {counts}"
        if self.render_mode == "ansi":
            return text
        print(text)
        return None

    def close(self) -> None:
        """Nothing is held open."""

    def _begin_turn(self, position: Position, roll: Roll | None = None) -> None:
        self.position, self.roll = position, None
        if position.is_over:
            return self._end_game()
        self.roll = roll or parse_roll(self._random.choices(FACES, k=2))
        if self._level and self._player == 1:
            from tavla.engine.judge import shared_judge
            from tavla.engine.levels import LEVELS, choose_play

            play = choose_play(shared_judge(self.rules), LEVELS[self._level], position, self.roll)
            self._player = 0
            return self._begin_turn(position.after(play))
        self._start = self._turn = begin_turn(position, self.roll, self.rules)
        self._taken = ()
        self._find_actions()
        self.agent_selection = _AGENTS[self._player]
        return None

    def _find_actions(self) -> None:
        won = self._turn.mover[OFF] == CHECKERS
        steps = [] if won else legal_steps(self._start, self._turn)
        self._actions = [encoding.action_of(*step) for step in steps] or [PASS]

    def _end_game(self) -> None:
        """The loser is on roll. These are the game's only rewards, so there are none to clear."""
        position, points = self.position, points_won(self.position)
        ban = not self.rules.hit_and_run
        self._turn, self._actions = (
            Turn(position.mover.counts, position.opponent.counts, (), ban),
            [],
        )
        for agent in self.agents:
            self.rewards[agent] = -points if agent == _AGENTS[self._player] else points
            self.terminations[agent] = True
        self._accumulate_rewards()

    def _refusal(self, action: Any) -> TavlaError:
        if not hasattr(action, "__index__") or not 0 <= action <= PASS:
            return TavlaError(f"an action is a whole number from 0 to {PASS}, not {quoted(action)}")
        if action == PASS:
            return IllegalPlayError("a checker can move, so one must")
        source, die = encoding.step_of(int(action))
        error = explain_attempt(self._start, self._taken, source, max(source - die, OFF))
        dice = "-".join(map(str, self._turn.dice[:2]))
        return error or IllegalPlayError.of("wrong_dice", roll=dice)
