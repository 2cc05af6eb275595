"""What players say at tables."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata

remarks = sa.Table(
    "remarks",
    metadata,
    sa.Column("table_id", sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("id", sa.String, primary_key=True),  # the sender's, so a repeat is stored once
    sa.Column("at", sa.Double, nullable=False),
    # It finds her remarks after she has given up the seat.
    sa.Column("identity", sa.LargeBinary, nullable=False, index=True),
    # One of these two is null.
    sa.Column("phrase", sa.String),
    sa.Column("text", sa.String),
)
