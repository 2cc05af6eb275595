"""Results are counted as they are stored, and a correction orders a recount."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from tavla.club.rating import Standing, after_match

revision = "14"
down_revision = "13"

_UNCOUNTED = """
    SELECT id, tournament_id, length, winner, player_0, player_1, finished_at
    FROM tournament_results WHERE number IS NULL
    UNION ALL SELECT table_id, NULL, length, winner, player_0, player_1, finished_at
    FROM results JOIN tables ON tables.id = table_id WHERE results.rated AND number IS NULL
    ORDER BY finished_at, id
"""
_LAST_NUMBER = """
    SELECT max(number)
    FROM (SELECT number FROM results UNION ALL SELECT number FROM tournament_results) AS numbers
"""


def upgrade() -> None:
    """Add the table, and count the results whose ratings nobody has read yet."""
    op.create_table(
        "recounts",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("players", sa.JSON, nullable=False),
    )
    connection = op.get_bind()

    def run(statement: str, **values: object) -> Any:
        return connection.execute(sa.text(statement), values)

    last = connection.scalar(sa.text(_LAST_NUMBER)) or 0
    for number, result in enumerate(run(_UNCOUNTED).all(), start=last + 1):
        ids, winner = (result.player_0, result.player_1), result.winner
        query = "SELECT rating, experience FROM players WHERE id = :player"
        old = [Standing(*run(query, player=one).one()) for one in ids]
        moved = after_match(old[winner], old[1 - winner], result.length)
        for side, new in enumerate(moved[::-1] if winner else moved):
            statements = [
                "UPDATE players SET rating = :rating, experience = :sum WHERE id = :player"
            ]
            if result.tournament_id:
                statements.append(
                    f"UPDATE tournament_results SET number = :number, rating_{side} = :rating,"
                    f" change_{side} = :change WHERE tournament_id = :tournament_id AND id = :id"
                )
            else:
                statements.append("UPDATE results SET number = :number WHERE table_id = :id")
                statements.append("INSERT INTO ratings VALUES (:id, :player, :rating, :change)")
            own = {"player": ids[side], "rating": new.rating, "sum": new.experience}
            change = new.rating - old[side].rating
            for statement in statements:
                run(statement, number=number, change=change, **own, **result._asdict())
