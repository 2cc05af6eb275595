"""One name for the identity that holds seats, remarks, reviews and practice."""

from alembic import op

revision = "12"
down_revision = "11"

_INDEXED = {"seats": "token_hash", "remarks": "speaker", "review_jobs": "owner"}
_OTHERS = {"players": "key"} | dict.fromkeys(("reviews", "own_names", "stars", "cards"), "owner")


def upgrade() -> None:
    """Rename the columns, and the indexes that are named after them."""
    for table, column in (_INDEXED | _OTHERS).items():
        op.alter_column(table, column, new_column_name="identity")
    for table, column in _INDEXED.items():
        op.drop_index(f"ix_{table}_{column}", table)
        op.create_index(f"ix_{table}_identity", table, ["identity"])
