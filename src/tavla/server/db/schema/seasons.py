"""Seasons. The columns of a member and of a night's results are the fields of the model's."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata


def _season_id() -> sa.Column[str]:
    return sa.Column("season_id", sa.ForeignKey("seasons.id", ondelete="CASCADE"), primary_key=True)


seasons = sa.Table(
    "seasons",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False),
    # A change names the revision that it was made from, so of two racing ones only one applies.
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("name", sa.String, nullable=False),
    sa.Column("scoring", sa.JSON, nullable=False),
    sa.Column("listed", sa.Boolean, nullable=False),
    sa.Column("last_member", sa.Integer, nullable=False),
    # By player, the member to whom she asks to be linked.
    sa.Column("requests", sa.JSON, nullable=False),
    # The table, by member. It follows from `season_results`, and is stored with them.
    sa.Column("totals", sa.JSON, nullable=False),
    sa.Column("founder", sa.String),  # the ID of the player who has set it up
)

season_organisers = sa.Table(
    "season_organisers",
    metadata,
    _season_id(),
    sa.Column("id", sa.String, primary_key=True, index=True),  # a player's
)

members = sa.Table(
    "members",
    metadata,
    _season_id(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, nullable=False),  # as it was typed in, or else empty
    sa.Column("named_after", sa.String, index=True),
    sa.Column("person", sa.String, nullable=False, index=True),
    sa.Column("status", sa.String, nullable=False),
    sa.Column("player_id", sa.String, index=True),
    sa.Column("merged_into", sa.Integer),
    sa.Column("rating", sa.Double, nullable=False),
    sa.Column("experience", sa.Integer, nullable=False),
    # Where `merged_into` leads in the end, or her own ID. Her nights show that member's name.
    sa.Column("main_id", sa.Integer, nullable=False),
)

# A row for each night whose places are final, so that a count need not read their pairings.
season_results = sa.Table(
    "season_results",
    metadata,
    _season_id(),
    sa.Column("id", sa.String, primary_key=True),  # the tournament's
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("places", sa.JSON, nullable=False),
    sa.Column("matches", sa.JSON, nullable=False),
    sa.Column("winners", sa.JSON, nullable=False),
)
