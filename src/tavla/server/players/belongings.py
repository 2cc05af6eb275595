"""What an account needs of each feature that keeps something for a player."""

from typing import Any, Protocol

import sqlalchemy as sa

Player = sa.Row[Any]
"""A row of `players`."""


class Belongings(Protocol):
    """A feature's `belongings` module. Each function runs in the account's transaction."""

    def join(self, connection: sa.Connection, device: bytes, player: Player) -> None:
        """Give a player what a device had without a name, as it becomes a further one of hers."""

    def refresh(self, connection: sa.Connection, player: Player) -> None:
        """Follow a player's row: she is new, or her name, her mark or her bar has changed."""

    def erase(self, connection: sa.Connection, player: Player) -> None:
        """Delete a player's data. Her row is as it was, and is blanked afterwards."""

    def export(self, connection: sa.Connection, player: Player) -> dict[str, Any]:
        """The feature's fields of a player's export."""
