"""What can happen in a match: the types in `Match.events`."""

from tavla.rules.events import (
    Event,
    Forfeited,
    GameStarted,
    Helped,
    Played,
    ResignationAnswered,
    Resigned,
    TakenBack,
    Thrown,
    ThrowWithdrawn,
)

__all__ = [
    "Event",
    "Forfeited",
    "GameStarted",
    "Helped",
    "Played",
    "ResignationAnswered",
    "Resigned",
    "TakenBack",
    "ThrowWithdrawn",
    "Thrown",
]
