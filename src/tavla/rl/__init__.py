"""Tavla as a PettingZoo environment. It needs the `rl` extra."""

from typing import TYPE_CHECKING

from tavla.extras import require_extra
from tavla.rules.options import Rules

if TYPE_CHECKING:
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(
    rules: Rules | None = None, *, opponent: int | None = None, render_mode: str | None = None
) -> "AECEnv":
    """One game between two agents, or between one and the engine's level `opponent`, 1 to 5."""
    require_extra("rl")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from tavla.rl.game import TavlaEnv

    return OrderEnforcingWrapper(TavlaEnv(rules, opponent, render_mode))
