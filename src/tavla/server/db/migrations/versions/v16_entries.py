"""An entry refers to the player whose name it has, and a pairing says when it last changed."""

import sqlalchemy as sa
from alembic import op

from tavla.club.names import name_key

revision = "16"
down_revision = "15"

_NAME_AFTER = """
    UPDATE entrants SET name = '', named_after = :player WHERE tournament_id = :of AND id = :id
"""
_LINKED = """
    SELECT tournament_id, entrants.id, player_id, entrants.name, name_key
    FROM entrants JOIN players ON players.id = player_id
"""


def upgrade() -> None:
    """Add the columns. The log tells which names were typed, and which were copied at a join."""
    for table, name in (("tournaments", "drawn_at"), ("pairings", "revision")):
        op.add_column(table, sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    op.execute("UPDATE tournaments SET drawn_at = revision")
    op.create_index("ix_pairings_revision", "pairings", ["tournament_id", "revision"])
    op.add_column("entrants", sa.Column("named_after", sa.String))
    op.create_index("ix_entrants_named_after", "entrants", ["named_after"])
    connection, named_after = op.get_bind(), dict[tuple[str, int], str | None]()
    log = sa.text("SELECT tournament_id, player_id, entry FROM tournament_log ORDER BY revision")
    for tournament_id, player_id, entry in connection.execute(log.columns(entry=sa.JSON)):
        for entrant in entry.get("entrants", ()):
            if entry["kind"] in ("create", "enter", "rename"):
                named_after[tournament_id, entrant] = None
            elif entry["kind"] in ("join", "approve"):
                named_after.setdefault((tournament_id, entrant), entry.get("player", player_id))
    for row in connection.execute(sa.text(_LINKED)).all():
        if (
            named_after.get(key := (row.tournament_id, row.id))
            or name_key(row.name) == row.name_key
        ):
            named_after[key] = row.player_id
    for (of, entrant), player in named_after.items():
        if player:
            connection.execute(sa.text(_NAME_AFTER), {"of": of, "id": entrant, "player": player})
