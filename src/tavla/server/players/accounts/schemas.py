"""The JSON of a player's own affairs."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel
from tavla.server.players.profiles.schemas import PlayerView
from tavla.server.players.store import AVATARS


class Naming(RequestModel):
    """Your name, your picture, and whether you are a program. A player may leave out any.

    A new player needs a name, and in a club by invitation also an invitation's code. A bot that
    has had a rated match, or that the owner has marked, stays one.
    """

    name: str | None = None
    avatar: Annotated[int, Field(strict=True, ge=0, lt=AVATARS)] | None = None
    invitation: str | None = None
    bot: StrictBool | None = None


class DeviceKey(RequestModel):
    """The code of a device link, or a recovery key."""

    code: str


class KeyView(TypedDict):
    """A new key, which is shown only this once. It lasts for `seconds`, or if null for ever."""

    code: str
    seconds: float | None


class DeviceView(TypedDict):
    """A token that acts as you. `current` marks the one that asks."""

    id: str
    label: str
    seen_at: float
    current: bool


class DevicesView(TypedDict):
    """Your devices, and when your recovery key was made, if you have one."""

    devices: list[DeviceView]
    recovery_made_at: float | None


class KeyHolderView(TypedDict):
    """Whose key it is, and in how many matches the device that asks is her opponent."""

    player: PlayerView
    opposed: int


class ArrivalView(TypedDict):
    """Who a browser is, and what it must be told."""

    player: PlayerView | None
    news: Literal["signed_out", "barred"] | None
    by_invitation: bool
    is_owner: bool
    has_players: bool
