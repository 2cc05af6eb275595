"""The JSON of the routes in `page`."""

from typing import Annotated

from pydantic import StringConstraints
from typing_extensions import TypedDict

from tavla.api.schemas import RequestModel


class Place(RequestModel):
    """A route of the client, such as `#/table/...`. It may be secret, so it is sent in a body."""

    route: Annotated[str, StringConstraints(pattern=r"^#/[!-~]{0,200}$")]


class LinkView(TypedDict):
    """A link, and whether only this machine can open it."""

    url: str
    loopback_only: bool


class SettingsCopy(RequestModel):
    """A browser's settings, percent-encoded, in the size that a cookie can have."""

    text: Annotated[str, StringConstraints(pattern=r"^[!-~]*$", max_length=3000)] | None = None


class SettingsView(TypedDict):
    """The settings that a browser's cookie holds."""

    text: str | None
