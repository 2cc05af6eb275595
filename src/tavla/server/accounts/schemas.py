"""The JSON of a player's own affairs."""

from tavla.server.common.schemas import RequestModel


class Naming(RequestModel):
    """The name by which you want to be known."""

    name: str
