"""The types of the requests and replies about notifications, and of a message."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel
from tavla.text import Language

Kind = Literal["turn", "challenge", "pairing", "deadline"]

_Key = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22,87}={0,2}$")]


class PushSubscribing(RequestModel):
    """What the browser got from its push service for the server's `key`, and what she wants."""

    endpoint: Annotated[str, Field(max_length=2000)]
    p256dh: _Key
    auth: _Key
    key: _Key
    kinds: Annotated[list[Kind], Field(max_length=4)]
    language: Language


class PushSubscriptionView(TypedDict):
    """A device's own subscription, without its keys."""

    endpoint: str
    kinds: list[Kind]
    language: str


class PushView(TypedDict):
    """`key` is the server's public one, and the IDs say who asks."""

    key: str
    device: str
    player: str | None
    subscription: PushSubscriptionView | None


class Deadline(TypedDict):
    """The browser writes the time, since only it knows its time zone."""

    label: str
    at: float


class Message(TypedDict):
    """What the service worker shows. It replaces one with the same `tag`, and is stale at `until`.

    A press opens `address`. `count` is of all that waits for her, for the app's badge.
    """

    kind: Kind
    title: str
    body: str
    deadline: Deadline | None
    language: str
    tag: str
    address: str
    count: int
    until: float
