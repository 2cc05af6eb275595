"""Tavla as PettingZoo and Gymnasium environments. They need the `rl` extra.

An `opponent` is a level from 1 to 5, a weight file, or a `function(position, roll)` for a Play.
"""

from typing import TYPE_CHECKING

from tavla.extras import require_extra
from tavla.rules.options import Rules

if TYPE_CHECKING:
    from gymnasium import Env
    from gymnasium.vector import VectorEnv
    from pettingzoo import AECEnv

    from tavla.engine.duels.players import PlayerLike

__all__ = ["env", "gym_env", "vector_env"]


def env(
    rules: Rules | None = None,
    *,
    opponent: "PlayerLike | None" = None,
    render_mode: str | None = None,
) -> "AECEnv":
    """For PettingZoo: one game between two agents, or between one and an `opponent`."""
    require_extra("rl")
    from tavla.rl.game import OrderedEnv, TavlaEnv

    return OrderedEnv(TavlaEnv(rules, opponent, render_mode))


def gym_env(rules: Rules | None = None, *, opponent: "PlayerLike | None" = None) -> "Env":
    """For Gymnasium: one game against an `opponent`, or with the agent on both sides."""
    require_extra("rl")
    from tavla.rl.vector import TavlaGymEnv

    return TavlaGymEnv(rules, opponent)


def vector_env(
    num_envs: int, rules: Rules | None = None, *, opponent: "PlayerLike | None" = None
) -> "VectorEnv":
    """The same for many games at once."""
    require_extra("rl")
    from tavla.rl.vector import TavlaVectorEnv

    return TavlaVectorEnv(num_envs, rules, opponent)
