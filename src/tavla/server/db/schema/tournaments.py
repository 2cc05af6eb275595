"""Tournaments. The columns of an entrant and of a pairing are the fields of the model's."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata

_JSON = sa.JSON(none_as_null=True)


def _tournament_id() -> sa.Column[str]:
    tournament = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", tournament, primary_key=True)


tournaments = sa.Table(
    "tournaments",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("created_at", sa.Double, nullable=False, index=True),
    # A change names the revision that it was made from, so of two racing ones only one applies.
    sa.Column("revision", sa.Integer, nullable=False),
    # The last revision that has added or removed a pairing.
    sa.Column("drawn_at", sa.Integer, nullable=False, server_default="0"),
    sa.Column("name", sa.String, nullable=False),
    # The fields of `Terms`, and `set_rounds`, which is `rounds` as it was before the draw.
    sa.Column("terms", sa.JSON, nullable=False),
    sa.Column("seed", sa.BigInteger, nullable=False),
    sa.Column("draw_order", sa.JSON, nullable=False),
    # By player, the entry that she asks to have linked, or null for a new one.
    sa.Column("requests", sa.JSON, nullable=False),
    sa.Column("season_id", sa.String, index=True),
    sa.Column("listed", sa.Boolean, nullable=False, server_default="0"),  # a night as its season
    sa.Column("void", sa.Boolean, nullable=False, server_default="0"),
    # Of a deleted one, only this row and the results that stay in the ratings are left.
    sa.Column("deleted", sa.Boolean, nullable=False, server_default="0"),
    # The revision that has last changed the terms, and the players who have agreed to those.
    sa.Column("terms_version", sa.Integer, nullable=False, server_default="0"),
    sa.Column("consents", sa.JSON, nullable=False, server_default="[]"),
    # These follow from the pairings, and are kept for the list of tournaments.
    sa.Column("phase", sa.String, nullable=False),
    sa.Column("winners", sa.JSON, nullable=False),
)

organisers = sa.Table(
    "organisers",
    metadata,
    _tournament_id(),
    sa.Column("id", sa.String, primary_key=True, index=True),  # a player's
)

entrants = sa.Table(
    "entrants",
    metadata,
    _tournament_id(),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("name", sa.String, nullable=False),  # as it was typed in, or else empty
    sa.Column("player_id", sa.String, index=True),
    sa.Column("status", sa.String, nullable=False),
    sa.Column("named_after", sa.String, index=True),
    sa.Column("member_id", sa.Integer),  # in a night, which has her name and her player from that
)

pairings = sa.Table(
    "pairings",
    metadata,
    _tournament_id(),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("draw", sa.String, nullable=False),
    sa.Column("round", sa.Integer, nullable=False),
    sa.Column("slot", sa.Integer, nullable=False),
    sa.Column("sides", sa.JSON, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("version", sa.Integer, nullable=False),
    sa.Column("outcome", sa.String),
    sa.Column("winner", sa.Integer),
    sa.Column("score", _JSON),
    sa.Column("report", _JSON),
    sa.Column("board", sa.Integer),
    sa.Column("deadline", sa.Double),
    sa.Column("table_id", sa.String),  # the table may have been deleted
    sa.Column("table_score", _JSON),
    sa.Column("revision", sa.Integer, nullable=False, server_default="0"),  # that stored it
    sa.Index("ix_pairings_revision", "tournament_id", "revision"),
    sa.Index("ix_pairings_table", "table_id"),
    sa.Index("ix_pairings_open_table", "outcome", "table_id"),
)

# A row for each change. It names entrants and players only by their IDs.
tournament_log = sa.Table(
    "tournament_log",
    metadata,
    _tournament_id(),
    sa.Column("revision", sa.Integer, primary_key=True),
    sa.Column("at", sa.Double, nullable=False),
    sa.Column("player_id", sa.String),  # null for an online table's result, or a deadline
    sa.Column("entry", sa.JSON, nullable=False),
)

# Every table that a tournament has opened, also one that its pairing no longer names.
tournament_tables = sa.Table(
    "tournament_tables",
    metadata,
    _tournament_id(),
    sa.Column("id", sa.String, primary_key=True, index=True),  # the table may have been deleted
    sa.Column("rated", sa.Boolean, nullable=False),  # as it is unless the tournament is void
)

# The scores from real boards between linked players in rated tournaments: see `RatedScore`.
tournament_results = sa.Table(
    "tournament_results",
    metadata,
    _tournament_id(),
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("version", sa.Integer, nullable=False, server_default="0"),
    sa.Column("entered_at", sa.Double, nullable=False, server_default="0"),
    sa.Column("status", sa.String, nullable=False, server_default="shown"),
    sa.Column("answer_0", sa.String),
    sa.Column("answer_1", sa.String),
    sa.Column("agreed", sa.Boolean, nullable=False, server_default="1"),
    sa.Column("rated", sa.Boolean, nullable=False, server_default="1"),  # whether it counts now
    sa.Column("finished_at", sa.Double, nullable=False),
    sa.Column("length", sa.Integer, nullable=False),
    sa.Column("winner", sa.Integer, nullable=False),
    sa.Column("player_0", sa.String, nullable=False, index=True),
    sa.Column("player_1", sa.String, nullable=False, index=True),
    sa.Column("score_0", sa.Integer, nullable=False),
    sa.Column("score_1", sa.Integer, nullable=False),
    sa.Column("table_id", sa.String, index=True),  # from before tables were rated themselves
    # Its place among these and `results`, and what it did to the ratings.
    sa.Column("number", sa.Integer, index=True),
    sa.Column("rating_0", sa.Double),
    sa.Column("rating_1", sa.Double),
    sa.Column("change_0", sa.Double),
    sa.Column("change_1", sa.Double),
    sa.Index("ix_tournament_results_version", "tournament_id", "version"),
)

# A row for each correction whose recount of the ratings is not finished.
recounts = sa.Table(
    "recounts",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("number", sa.Integer, nullable=False),  # of the first result to count again
    sa.Column("players", sa.JSON, nullable=False),  # the IDs of those whose results have changed
)
