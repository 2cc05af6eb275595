"""The talk."""

revision = "6"
down_revision = "5"


def upgrade() -> None:
    """Create the tables."""
