"""A player's seat refers to her, and has neither her name nor a recovery code.

It also fills what revision 1 did not store about a table.
"""

import contextlib
import json

import sqlalchemy as sa
from alembic import op

from tavla.formats.event_json import read_event
from tavla.rules.match import first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import Phase

revision = "15"
down_revision = "14"

_EITHER = 2
_UPDATES = (
    # A seat that a code had moved to another token goes back to its player.
    "seats SET identity = (SELECT identity FROM players WHERE id = player_id AND name IS NOT NULL)"
    " WHERE player_id IS NOT NULL AND NOT gone",
    "seats SET gone = true WHERE player_id IS NOT NULL AND identity IS NULL",
    "seats SET player_id = (SELECT id FROM players WHERE players.identity = seats.identity)"
    " WHERE player_id IS NULL",
    "seats SET recovery_hash = NULL WHERE player_id IS NOT NULL",
    "seats SET name = NULL WHERE player_id IS NOT NULL AND name <> ''"
    " AND table_id IN (SELECT table_id FROM seats WHERE invite OR level IS NOT NULL)",
    "tables SET dice_source = 'seeded' WHERE dice_source = 'keyed'",
    "tables SET clock_started = sequence > 0 WHERE clock_started IS NULL",
)
_UNDER_WAY = sa.text(
    "SELECT id, length, hit_and_run, start_position FROM tables"
    " WHERE awaited IS NULL AND score_0 < length AND score_1 < length"
    " AND id NOT IN (SELECT table_id FROM seats WHERE seed IS NULL)"
)
_EVENTS = sa.text(
    "SELECT kind, CAST(data AS TEXT) FROM events WHERE table_id = :id ORDER BY sequence"
)
_SET_AWAITED = sa.text("UPDATE tables SET awaited = :awaited WHERE id = :id")


def upgrade() -> None:
    """Change the seats' columns, and fill them and the tables'."""
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("name", nullable=True)
        seats.add_column(sa.Column("left_by", sa.LargeBinary))
    for update in _UPDATES:
        op.execute(f"UPDATE {update}")
    with op.batch_alter_table("seats") as seats:
        seats.create_check_constraint("no_code", "player_id IS NULL OR recovery_hash IS NULL")
    for column in ("player_id", "left_by"):
        op.create_index(f"ix_seats_{column}", "seats", [column])
    connection = op.get_bind()
    for table_id, *terms in connection.execute(_UNDER_WAY).all():
        events = connection.execute(_EVENTS, {"id": table_id}).all()
        with contextlib.suppress(ValueError, TypeError):  # damage is reported when it is opened
            awaited = _awaited([{"kind": k, **json.loads(data)} for k, data in events], *terms)
            connection.execute(_SET_AWAITED, {"id": table_id, "awaited": awaited})
    op.execute(sa.text("UPDATE tables SET awaited = :n WHERE awaited IS NULL").params(n=_EITHER))


def _awaited(events: list[dict[str, object]], length: int, hit_and_run: int, start: str) -> int:
    position = Position.from_id(start) if start else None
    match = first_state(Rules(hit_and_run=bool(hit_and_run)), length, position, (0, 0))
    for event in events:
        match = match.after(read_event(event))
    if match.offer:
        return 1 - match.offer.player
    return _EITHER if match.player is None or match.phase is Phase.NEXT_GAME else match.player
