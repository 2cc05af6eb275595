"""The rounds of practice, apart from the cards that held them."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, required

revision = "14"
down_revision = "13"

_MOVE_TRIES = """
    INSERT INTO tries (identity, deck, decision, day, tried_at, was_right, is_open)
    SELECT identity, deck, decision, scheduled_at, tried_at, was_right, is_open
    FROM cards WHERE deck IS NOT NULL
"""
# Such a card held only a lesson's round.
_DROP_LESSONS_CARDS = "DELETE FROM cards WHERE from_book AND decision LIKE 'course:%'"


def upgrade() -> None:
    """Change the schema, and move each card's try into its round."""
    op.create_table(
        "tries",
        key("identity", sa.LargeBinary),
        key("decision", sa.String),
        key("deck", sa.String),
        *required(sa.Double, "day", "tried_at"),
        *required(sa.Boolean, "was_right", "is_open"),
        sa.Index("ix_tries_round", "identity", "deck", "tried_at"),
    )
    op.create_table(
        "deals",
        key("identity", sa.LargeBinary),
        key("deck", sa.String),
        *required(sa.Double, "day", "dealt_at"),
        *required(sa.Boolean, "is_extra"),
        *required(sa.JSON, "puzzles"),
    )
    op.execute(_MOVE_TRIES)
    op.execute(_DROP_LESSONS_CARDS)
    op.drop_index("ix_cards_round", "cards")
    op.drop_column("cards", "deck")
    op.drop_column("cards", "is_open")
