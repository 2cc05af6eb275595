"""Nights of seasons, unlisted and void tournaments, and players' say in their rated results."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "12"
down_revision = "11"

# From now on a table is rated itself. Those whose pairings wait for them have no rated result yet.
_RATE_TABLES = (
    "UPDATE tables SET rated = true WHERE id IN (SELECT id FROM tournament_tables WHERE rated)",
    """UPDATE results SET rated = true
    WHERE table_id IN (SELECT id FROM tournament_tables WHERE rated)""",
)
_SET_SCORE = """
    UPDATE tournament_results SET id = :new, answer_0 = :answer_0, answer_1 = :answer_1
    WHERE tournament_id = :of AND id = :id
"""
_DROP_TABLE = """
    UPDATE pairings SET table_id = NULL, table_score = NULL WHERE tournament_id = :of AND id = :id
"""
_MARK_DROPPED = """
    UPDATE tables SET dropped = true WHERE in_tournament AND NOT EXISTS (
        SELECT 1 FROM pairings
        WHERE table_id = tables.id AND (outcome IS NULL OR outcome = 'played')
    )
"""


def upgrade() -> None:
    """Change the schema. Every result keeps its rating, and every linked player has agreed."""
    _change_schema()
    connection = op.get_bind()
    for row in _rows("SELECT id, terms, requests FROM tournaments", "terms", "requests"):
        _fill_consents(connection, row)
        _fill_matches(connection, row)
    for statement in (*_RATE_TABLES, _MARK_DROPPED):
        op.execute(statement)


def _change_schema() -> None:
    added = {
        "tournaments": (
            *optional(sa.String, "season_id", index=True),
            *required(sa.Boolean, "listed", "void", "deleted", server_default="0"),
            *required(sa.Integer, "terms_version", server_default="0"),
            *required(sa.JSON, "consents", server_default="[]"),
        ),
        "entrants": optional(sa.Integer, "member_id"),
        "tables": required(sa.Boolean, "dropped", server_default="0"),
        "tournament_results": (
            *required(sa.Integer, "version", server_default="0"),
            *required(sa.Double, "entered_at", server_default="0"),
            *required(sa.String, "status", server_default="shown"),
            *optional(sa.String, "answer_0", "answer_1"),
            *required(sa.Boolean, "agreed", "rated", server_default="1"),
        ),
    }
    for table, columns in added.items():
        for column in columns:
            op.add_column(table, column)
    op.create_index(
        "ix_tournament_results_version", "tournament_results", ["tournament_id", "version"]
    )
    op.create_table(
        "tournament_tables",
        part_of("tournaments", "tournament_id"),
        key("id", sa.String, index=True),
        *required(sa.Boolean, "rated"),
    )


def _rows(query: str, *json: str, **values: str) -> list[sa.Row[Any]]:
    typed = sa.text(query).columns(**dict.fromkeys(json, sa.JSON))
    return list(op.get_bind().execute(typed, values))


def _fill_consents(connection: sa.Connection, tournament: sa.Row[Any]) -> None:
    linked = _rows("SELECT player_id FROM entrants WHERE tournament_id = :of", of=tournament.id)
    consents = sorted({*filter(None, (row.player_id for row in linked)), *tournament.requests})
    change = sa.text("UPDATE tournaments SET consents = :consents WHERE id = :of")
    typed = change.bindparams(sa.bindparam("consents", type_=sa.JSON))
    connection.execute(typed, {"consents": consents, "of": tournament.id})


def _fill_matches(connection: sa.Connection, tournament: sa.Row[Any]) -> None:
    """The log says which scores were played online, and who has sent or confirmed the others."""
    own = {"of": tournament.id}
    log = "SELECT player_id, entry FROM tournament_log WHERE tournament_id = :of ORDER BY revision"
    set_by = {
        (match["draw"], match["round"], *match["entrants"]): (line.entry["kind"], line.player_id)
        for line in _rows(log, "entry", **own)
        if (match := line.entry.get("match"))
    }
    query = """
        SELECT p.id, draw, round, sides, outcome, p.table_id, player_0, player_1 FROM pairings AS p
        LEFT JOIN tournament_results AS r ON r.tournament_id = p.tournament_id AND r.id = p.id
        WHERE p.tournament_id = :of AND (p.table_id IS NOT NULL OR r.id IS NOT NULL)
    """
    for pairing in _rows(query, "sides", **own):
        kind, by = set_by.get((pairing.draw, pairing.round, *pairing.sides), (None, None))
        which, is_played = own | {"id": pairing.id}, pairing.outcome == "played"
        if pairing.player_0:
            answers = {
                f"answer_{side}": "accept" if kind in ("online", "confirm") or one == by else None
                for side, one in enumerate((pairing.player_0, pairing.player_1))
            }
            new = "{}:{}:{}".format(pairing.id, *pairing.sides)
            connection.execute(sa.text(_SET_SCORE), which | answers | {"new": new})
        if pairing.table_id:
            is_rated = tournament.terms["rated"] and pairing.outcome in (None, "unplayed")
            connection.execute(
                sa.text("INSERT INTO tournament_tables VALUES (:of, :id, :rated)"),
                own | {"id": pairing.table_id, "rated": is_rated},
            )
            if is_played and kind != "online":
                connection.execute(sa.text(_DROP_TABLE), which)
