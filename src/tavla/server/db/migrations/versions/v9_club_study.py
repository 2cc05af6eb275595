"""The schema of 0.2.0: results, players, the lobby, talk, the study and tournaments."""

import sqlalchemy as sa
from alembic import op

from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "9"
down_revision = "1"


def upgrade() -> None:
    """Add the columns and tables. A finished match is to be reviewed, but gets no result's row."""
    _extend_matches()
    _create_club()
    _create_study()
    _create_tournaments()
    op.execute(
        "INSERT INTO unreviewed (table_id, finished_at) SELECT id, updated_at FROM tables "
        "WHERE score_0 >= length OR score_1 >= length"
    )


def _extend_matches() -> None:
    for column in (
        *required(sa.Boolean, "slow", "rated", "listed", server_default="0"),
        *optional(sa.Boolean, "clock_started"),
        *optional(sa.Double, "elapsed"),
        *optional(sa.Integer, "elapsed_revision", "awaited"),
        *optional(sa.JSON, "start_score", "chains"),
    ):
        op.add_column("tables", column)
    op.create_index("ix_tables_listed_created_at", "tables", ["listed", "created_at"])
    op.add_column("seats", sa.Column("player_id", sa.String))
    op.create_table(
        "results",
        part_of("tables", "table_id"),
        *required(sa.Double, "finished_at"),
        *required(sa.Integer, "winner", "games_0", "games_1", "marses_0", "marses_1"),
        *optional(sa.String, "player_0", "player_1", index=True),
        *required(sa.Boolean, "rated"),
        *optional(sa.Integer, "number"),
        sa.Index("ix_results_rated_number", "rated", "number"),
    )
    op.create_table(
        "ratings",
        sa.Column("table_id", sa.String, sa.ForeignKey("results.table_id"), primary_key=True),
        key("player_id", sa.String, index=True),
        *required(sa.Double, "rating", "change"),
    )
    op.create_table(
        "remarks",
        part_of("tables", "table_id"),
        key("seat", sa.Integer),
        key("id", sa.String),
        *required(sa.Double, "at"),
        *required(sa.LargeBinary, "speaker", index=True),
        *optional(sa.String, "phrase", "text"),
    )


def _create_club() -> None:
    op.create_table(
        "players",
        key("id", sa.String),
        *required(sa.LargeBinary, "key", unique=True),
        *required(sa.Double, "created_at", "rating"),
        *optional(sa.String, "name"),
        *optional(sa.String, "name_key", unique=True),
        *required(sa.Integer, "avatar", "experience"),
        *required(sa.Boolean, "barred"),
    )
    op.create_table(
        "devices",
        key("token_hash", sa.LargeBinary),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id"), nullable=False, index=True),
        *required(sa.Double, "created_at"),
        *required(sa.Boolean, "signed_out"),
        *optional(sa.String, "label"),
        *optional(sa.Double, "seen_at"),
    )
    op.create_table(
        "keys",
        key("hash", sa.LargeBinary),
        *required(sa.String, "kind"),
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id"), index=True),
        *required(sa.Double, "created_at"),
        *optional(sa.Double, "expires_at"),
    )
    op.create_table("club_settings", key("name", sa.String), *required(sa.JSON, "value"))
    op.create_table(
        "offers",
        key("id", sa.String),
        *required(sa.Double, "created_at"),
        *required(sa.Double, "expires_at", index=True),
        *required(sa.String, "state", "maker_id"),
        *optional(sa.String, "opponent_id", "table_id"),
        *required(sa.Integer, "length"),
        *required(sa.Boolean, "rated", "hit_and_run", "slow"),
        *optional(sa.Integer, "clock_delay", "clock_reserve"),
    )
    op.create_table(
        "lobby_presence",
        key("process", sa.String),
        *required(sa.JSON, "player_ids"),
        *required(sa.Double, "expires_at"),
    )


def _create_study() -> None:
    trend = "owner", "counted", "played_at", "decisions", "loss", "squares"
    match = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(
        "reviews",
        key("id", sa.String),
        *required(sa.LargeBinary, "owner"),
        *required(sa.Boolean, "shared", "dated", "counted"),
        *required(sa.Double, "played_at"),
        *required(sa.String, "whole", "beginning"),
        *required(sa.Integer, "games", "turns", "size"),
        sa.Column("table_id", sa.String, match, index=True),
        *optional(sa.Integer, "sequence", "mine", "plies", "decisions"),
        *optional(sa.Double, "loss", "squares"),
        *optional(sa.String, "file_name", "read_as", "network"),
        *optional(sa.JSON, "names", "totals", "error"),
        *required(sa.JSON, "problems"),
        sa.Index("ix_reviews_list", "owner", "played_at", "id"),
        sa.Index("ix_reviews_match", "owner", "beginning", "size"),
        sa.Index("ix_reviews_mine", "owner", "mine"),
        sa.Index("ix_reviews_trend", *trend),
    )
    op.create_table(
        "review_files", part_of("reviews", "review_id"), *required(sa.LargeBinary, "content")
    )
    op.create_table(
        "review_games",
        part_of("reviews", "review_id"),
        key("number", sa.Integer),
        *required(sa.String, "network"),
        *required(sa.LargeBinary, "packed"),
    )
    op.create_table(
        "mistakes",
        part_of("reviews", "review_id"),
        key("game", sa.Integer),
        key("turn", sa.Integer),
        *required(sa.Integer, "player"),
        *required(sa.String, "decision", index=True),
        *required(sa.String, "play", "phase", "kind"),
        *required(sa.Double, "loss"),
        *optional(sa.Boolean, "confirmed"),
    )
    op.create_table(
        "review_jobs",
        part_of("reviews", "review_id"),
        *required(sa.String, "id"),
        *required(sa.LargeBinary, "owner", index=True),
        *required(sa.Double, "place", "awaited_until", "leased_until"),
        *required(sa.Integer, "games_done", "turns_done"),
    )
    op.create_table(
        "unreviewed", part_of("tables", "table_id"), *required(sa.Double, "finished_at", index=True)
    )
    op.create_table("own_names", key("owner", sa.LargeBinary), key("name", sa.String))
    op.create_table(
        "stars",
        key("owner", sa.LargeBinary),
        key("position", sa.String),
        key("roll", sa.String),
        *required(sa.String, "decision", "note"),
        *required(sa.Double, "created_at"),
        *optional(sa.String, "review_id", index=True),
        *optional(sa.Integer, "game", "turn"),
    )
    op.create_table(
        "cards",
        key("owner", sa.LargeBinary),
        key("from_book", sa.Boolean),
        key("decision", sa.String),
        *required(sa.Double, "stability", "difficulty", "scheduled_at", "due", "tried_at"),
        *optional(sa.String, "deck"),
        *required(sa.Boolean, "was_right", "is_open"),
        sa.Index("ix_cards_round", "owner", "deck", "tried_at"),
    )


def _create_tournaments() -> None:
    def create_part(name: str, *columns: sa.schema.SchemaItem) -> None:
        op.create_table(name, part_of("tournaments", "tournament_id"), *columns)

    op.create_table(
        "tournaments",
        key("id", sa.String),
        *required(sa.Double, "created_at", index=True),
        *required(sa.Integer, "revision"),
        *required(sa.BigInteger, "seed"),
        *required(sa.String, "name", "phase"),
        *required(sa.JSON, "terms", "draw_order", "requests", "winners"),
    )
    create_part("organisers", key("id", sa.String, index=True))
    create_part(
        "entrants",
        key("id", sa.Integer),
        *required(sa.String, "name", "status"),
        *optional(sa.String, "player_id", index=True),
    )
    create_part(
        "pairings",
        key("id", sa.String),
        *required(sa.String, "draw"),
        *required(sa.JSON, "sides"),
        *required(sa.Integer, "round", "slot", "length", "version"),
        *optional(sa.Integer, "winner", "board"),
        *optional(sa.String, "outcome", "table_id"),
        *optional(sa.JSON, "score", "report", "table_score"),
        *optional(sa.Double, "deadline"),
        sa.Index("ix_pairings_table", "table_id"),
        sa.Index("ix_pairings_open_table", "outcome", "table_id"),
    )
    create_part(
        "tournament_log",
        key("revision", sa.Integer),
        *required(sa.Double, "at"),
        *optional(sa.String, "player_id"),
        *required(sa.JSON, "entry"),
    )
    create_part(
        "tournament_results",
        key("id", sa.String),
        *required(sa.Double, "finished_at"),
        *required(sa.Integer, "length", "winner", "score_0", "score_1"),
        *required(sa.String, "player_0", "player_1", index=True),
        *optional(sa.String, "table_id", index=True),
        *optional(sa.Integer, "number", index=True),
        *optional(sa.Double, "rating_0", "rating_1", "change_0", "change_1"),
    )
