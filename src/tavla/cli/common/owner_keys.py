"""Making the keys that prove the owner: whoever can write to the database is that."""

import time
from typing import Literal


def new_key(database: str, kind: Literal["owner", "start"], seconds: float | None = None) -> str:
    """Store a key in the place of the last of its kind. The server may be running."""
    from tavla.server.db.connect import open_database
    from tavla.server.players.keys import issue
    from tavla.server.players.store import changing

    opened = open_database(database, create=False)
    try:
        with changing(opened) as connection:
            return issue(connection, kind, time.time(), seconds=seconds)
    finally:
        opened.dispose()
