"""`python -m tavla.server.openapi` prints the description from which the client's types are made.

Unlike `/api/v1/openapi.json` it has the private routes and the sockets' messages too.
"""

import json
from typing import Any

from fastapi import FastAPI

import tavla
from tavla.server.lobby.schemas import LobbyMessage
from tavla.server.news.schemas import ChangedMessage, PageMessage
from tavla.server.routers import all_routes
from tavla.table.schemas import ServerMessage


def full_description() -> dict[str, Any]:
    """The OpenAPI description of all that the server and its client send each other."""
    app = FastAPI(title="Tavla, with its private routes", version=tavla.__version__)
    app.routes.extend(all_routes(describe_private=True).routes)

    # OpenAPI has no WebSockets. A webhook is its one other place for named messages.
    @app.webhooks.post("sockets", operation_id="sockets", responses={"4XX": {}})
    def sockets(sent: list[PageMessage]) -> list[ServerMessage | LobbyMessage | ChangedMessage]:  # type: ignore[empty-body]
        """The messages of the page's socket, with those of a table's and of the lobby's."""

    return app.openapi()


if __name__ == "__main__":
    print(json.dumps(full_description(), indent=2))
