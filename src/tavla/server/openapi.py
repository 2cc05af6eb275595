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
from tavla.table.schemas import ClientMessage, ServerMessage


def full_description() -> dict[str, Any]:
    """The OpenAPI description of all that the server and its client send each other."""
    app = FastAPI(title="Tavla, with its private routes", version=tavla.__version__)
    app.routes.extend(all_routes(describe_private=True).routes)

    # OpenAPI has no WebSockets. A webhook is its one other place for named messages.
    @app.webhooks.post("live", operation_id="live", responses={"4XX": {}})
    def live(sent: list[ClientMessage]) -> list[ServerMessage]:  # type: ignore[empty-body]
        """The messages of the socket at `/api/v1/tables/{table_id}/live`."""

    @app.webhooks.post("lobby", operation_id="lobby", responses={"4XX": {}})
    def lobby() -> list[LobbyMessage]:  # type: ignore[empty-body]
        """The messages of the socket at `/api/v1/lobby/live`."""

    @app.webhooks.post("news", operation_id="news", responses={"4XX": {}})
    def news(sent: list[PageMessage]) -> list[ChangedMessage]:  # type: ignore[empty-body]
        """The messages of the socket at `/api/news`, beside those of the two above."""

    return app.openapi()


if __name__ == "__main__":
    print(json.dumps(full_description(), indent=2))
