"""The messages of the one socket on which a page gets all its news."""

from typing import Annotated, Any, Literal

from pydantic import Field
from typing_extensions import TypeAliasType, TypedDict

from tavla.api.schemas import RequestModel
from tavla.table.schemas import ClientMessage, Ping


class Follow(RequestModel):
    """Asks for a topic's news on a channel of the page's choice, in the place of what that had."""

    kind: Literal["follow"]
    channel: int
    topic: Literal[
        "table",
        "yours",
        "lobby",
        "lobby_brief",
        "tournament",
        "season",
        "pairings",
        "review",
        "study",
        "turns",
        "account",
        "blocks",
        "access",
        "engine",
    ]
    id: str = ""
    hidden: bool = False


class Unfollow(RequestModel):
    """Ends a channel."""

    kind: Literal["unfollow"]
    channel: int


class Send(RequestModel):
    """A message for the table that a channel follows."""

    kind: Literal["send"]
    channel: int
    message: ClientMessage


PageMessage = TypeAliasType(
    "PageMessage", Annotated[Ping | Follow | Unfollow | Send, Field(discriminator="kind")]
)


class ChangedMessage(TypedDict):
    """What a channel follows is to be read again. `detail` is that of its topic on the bus."""

    type: Literal["changed"]
    detail: Any
