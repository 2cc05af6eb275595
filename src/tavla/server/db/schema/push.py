"""Web Push: the server's keys, and the devices that want messages."""

import sqlalchemy as sa

from tavla.study.store.schema import metadata

# The server's VAPID key. Only a copy into a club that has its own makes a second row.
keys = sa.Table(
    "push_keys",
    metadata,
    sa.Column("public", sa.String, primary_key=True),
    sa.Column("private", sa.String, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
)

subscriptions = sa.Table(
    "push_subscriptions",
    metadata,
    sa.Column("device", sa.LargeBinary, primary_key=True),  # a nameless one is not in `devices`
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("endpoint", sa.String, nullable=False, unique=True),
    sa.Column("p256dh", sa.String, nullable=False),
    sa.Column("auth", sa.String, nullable=False),
    sa.Column("server_key", sa.String, nullable=False),  # the public one that the browser was given
    sa.Column("kinds", sa.JSON, nullable=False),
    sa.Column("language", sa.String, nullable=False),
    # The calls that need no message any more, each with the time at which that became so.
    sa.Column("told", sa.JSON, nullable=False),
    # Random, and new at each change. Of two processes that would tell of one call, one wins by it.
    sa.Column("revision", sa.String, nullable=False),
    sa.Column("failures", sa.Integer, nullable=False),  # of the push service, in a row
    sa.Column("paused_until", sa.Double, nullable=False),
)
