"""What the JSON of all features shares: the base of requests, and the form of a refusal."""

from typing import Any

from pydantic import BaseModel, ConfigDict
from typing_extensions import TypedDict  # pydantic needs this one on Python 3.11


class RequestModel(BaseModel):
    """The base of request bodies. An unknown field is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Refusal(TypedDict):
    """`message` is English; `code` is stable, and `details` are the values in the message."""

    code: str
    details: dict[str, Any]
    message: str


class Refused(TypedDict):
    """The request was refused, and changed nothing."""

    error: Refusal
