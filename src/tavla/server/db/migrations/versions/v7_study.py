"""Kept reviews, practice, and matches that start at a score."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "7"
down_revision = "6"


def _key(name: str, kind: Any, *more: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *more, primary_key=True)


def _required(kind: Any, *names: str, index: bool = False) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False, index=index) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _of_review() -> sa.Column[Any]:
    return _key("review_id", sa.String, sa.ForeignKey("reviews.id", ondelete="CASCADE"))


def upgrade() -> None:
    """Create the tables. Every match that is finished already is to be reviewed."""
    op.add_column("tables", sa.Column("start_score", sa.JSON))
    _create_reviews()
    _create_queue()
    _create_practice()
    op.execute(
        "INSERT INTO unreviewed (table_id, finished_at) SELECT id, updated_at FROM tables "
        "WHERE score_0 >= length OR score_1 >= length"
    )


def _create_reviews() -> None:
    trend = "owner", "counted", "played_at", "decisions", "loss", "squares"
    op.create_table(
        "reviews",
        _key("id", sa.String),
        *_required(sa.LargeBinary, "owner"),
        *_required(sa.Boolean, "shared", "dated", "counted"),
        *_required(sa.Double, "played_at"),
        *_required(sa.String, "whole", "beginning"),
        *_required(sa.Integer, "games", "turns", "size"),
        sa.Column(
            "table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), index=True
        ),
        *_optional(sa.Integer, "sequence", "mine", "plies", "decisions"),
        *_optional(sa.Double, "loss", "squares"),
        *_optional(sa.String, "file_name", "read_as", "network"),
        *_optional(sa.JSON, "names", "totals", "error"),
        *_required(sa.JSON, "problems"),
        sa.Index("ix_reviews_list", "owner", "played_at", "id"),
        sa.Index("ix_reviews_match", "owner", "beginning", "size"),
        sa.Index("ix_reviews_mine", "owner", "mine"),
        sa.Index("ix_reviews_trend", *trend),
    )
    op.create_table("review_files", _of_review(), *_required(sa.LargeBinary, "content"))
    op.create_table(
        "review_games",
        _of_review(),
        _key("number", sa.Integer),
        *_required(sa.String, "network"),
        *_required(sa.LargeBinary, "packed"),
    )
    op.create_table(
        "mistakes",
        _of_review(),
        _key("game", sa.Integer),
        _key("turn", sa.Integer),
        *_required(sa.Integer, "player"),
        *_required(sa.String, "decision", index=True),
        *_required(sa.String, "play", "phase", "kind"),
        *_required(sa.Double, "loss"),
        *_optional(sa.Boolean, "confirmed"),
    )


def _create_queue() -> None:
    op.create_table(
        "review_jobs",
        _of_review(),
        *_required(sa.String, "id"),
        *_required(sa.LargeBinary, "owner", index=True),
        *_required(sa.Double, "place", "awaited_until", "leased_until"),
        *_required(sa.Integer, "games_done", "turns_done"),
    )
    op.create_table(
        "unreviewed",
        _key("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE")),
        *_required(sa.Double, "finished_at", index=True),
    )


def _create_practice() -> None:
    op.create_table("own_names", _key("owner", sa.LargeBinary), _key("name", sa.String))
    op.create_table(
        "stars",
        _key("owner", sa.LargeBinary),
        _key("position", sa.String),
        _key("roll", sa.String),
        *_required(sa.String, "decision", "note"),
        *_required(sa.Double, "created_at"),
        sa.Column("review_id", sa.String, index=True),
        *_optional(sa.Integer, "game", "turn"),
    )
    op.create_table(
        "cards",
        _key("owner", sa.LargeBinary),
        _key("from_book", sa.Boolean),
        _key("decision", sa.String),
        *_required(sa.Double, "stability", "difficulty", "scheduled_at", "due", "tried_at"),
        *_optional(sa.String, "deck"),
        *_required(sa.Boolean, "was_right", "is_open"),
        sa.Index("ix_cards_round", "owner", "deck", "tried_at"),
    )
