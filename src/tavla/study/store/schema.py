"""The tables of kept reviews, and of what a student adds to them.

An `identity` is the student's. A `decision` is the key of a `Decision`.
"""

import sqlalchemy as sa

metadata = sa.MetaData()
"""A host adds its own tables to it."""


def _review_id() -> sa.Column[str]:
    return sa.Column("review_id", sa.ForeignKey("reviews.id", ondelete="CASCADE"), primary_key=True)


reviews = sa.Table(
    "reviews",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("identity", sa.LargeBinary, nullable=False),
    sa.Column("shared", sa.Boolean, nullable=False),
    sa.Column("played_at", sa.Double, nullable=False),
    sa.Column("dated", sa.Boolean, nullable=False),  # or else that is when its file was added
    # It is of a table after so many events, or else of a file.
    sa.Column("table_id", sa.String, index=True),
    sa.Column("sequence", sa.Integer),
    sa.Column("file_name", sa.String),
    sa.Column("read_as", sa.String),  # a variant; null if the match names its own
    sa.Column("whole", sa.String, nullable=False),  # these two are its `Identity`
    sa.Column("beginning", sa.String, nullable=False),
    sa.Column("games", sa.Integer, nullable=False),
    sa.Column("turns", sa.Integer, nullable=False),
    sa.Column("size", sa.Integer, nullable=False),
    sa.Column("problems", sa.JSON, nullable=False),
    # Its turns and its problems whatever `read_as` is, and the turns that were played with help.
    sa.Column("legible_turns", sa.Integer, nullable=False, server_default="0"),
    sa.Column("faults", sa.Integer, nullable=False, server_default="0"),
    sa.Column("helped", sa.Integer, nullable=False, server_default="0"),
    # The players, if the student is told among them by name. Otherwise they are the table's seats.
    sa.Column("names", sa.JSON(none_as_null=True)),
    sa.Column("mine", sa.Integer),  # which of the players the student is
    # A file whose player against the computer is the student only if she says so: one without
    # a name, or one that her own device has sent.
    sa.Column("nameless", sa.Boolean, nullable=False, server_default="0"),
    # When it is finished, it has either the first three or an error.
    sa.Column("plies", sa.Integer),
    sa.Column("network", sa.String),
    sa.Column("totals", sa.JSON(none_as_null=True)),
    sa.Column("error", sa.JSON(none_as_null=True)),
    # Whether it counts for the student's progress, and her figures in it. Both follow from above.
    sa.Column("counted", sa.Boolean, nullable=False),
    sa.Column("decisions", sa.Integer),
    sa.Column("loss", sa.Double),
    sa.Column("squares", sa.Double),
    sa.Index("ix_reviews_faults", "identity", "faults"),
    sa.Index("ix_reviews_list", "identity", "played_at", "id"),
    sa.Index("ix_reviews_match", "identity", "beginning", "size"),
    sa.Index("ix_reviews_mine", "identity", "mine"),
    sa.Index(
        "ix_reviews_trend", "identity", "counted", "played_at", "decisions", "loss", "squares"
    ),
)

# The file as it was given, compressed, so that it can be read in another way.
review_files = sa.Table(
    "review_files", metadata, _review_id(), sa.Column("content", sa.LargeBinary, nullable=False)
)

# A review's `match_keys`. Of a student's reviews that share a key, only one counts.
review_keys = sa.Table(
    "review_keys",
    metadata,
    _review_id(),
    sa.Column("key", sa.String, primary_key=True, index=True),
    sa.Column("sound", sa.Boolean, nullable=False),  # it begins a game without a fault
)

# Reviews from before an upgrade, whose files or tables are yet to be read again.
outdated_reviews = sa.Table(
    "outdated_reviews",
    metadata,
    _review_id(),
    sa.Column("played_at", sa.Double, nullable=False, index=True),
)

# packing.py has the form of `packed`.
review_games = sa.Table(
    "review_games",
    metadata,
    _review_id(),
    sa.Column("number", sa.Integer, primary_key=True),  # from 0
    sa.Column("network", sa.String, nullable=False),
    sa.Column("packed", sa.LargeBinary, nullable=False),
)

# A finished review's index for searches. records.py has the form of `records`.
review_records = sa.Table(
    "review_records",
    metadata,
    _review_id(),
    sa.Column("player", sa.Integer, primary_key=True),
    sa.Column("was_mine", sa.Boolean, nullable=False),  # when it was stored
    sa.Column("layout", sa.Integer, nullable=False),
    sa.Column("checksum", sa.Integer, nullable=False),
    sa.Column("records", sa.LargeBinary, nullable=False),
)

# The marked plays of a finished review.
mistakes = sa.Table(
    "mistakes",
    metadata,
    _review_id(),
    sa.Column("game", sa.Integer, primary_key=True),
    sa.Column("turn", sa.Integer, primary_key=True),
    sa.Column("player", sa.Integer, nullable=False),
    sa.Column("decision", sa.String, nullable=False, index=True),
    sa.Column("play", sa.String, nullable=False),
    sa.Column("loss", sa.Double, nullable=False),
    sa.Column("phase", sa.String, nullable=False),
    sa.Column("kind", sa.String, nullable=False),
    sa.Column("helped", sa.Boolean, nullable=False, server_default="0"),
    sa.Column("confirmed", sa.Boolean),  # by a deeper search; null until it is to be a puzzle
)

own_names = sa.Table(
    "own_names",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("name", sa.String, primary_key=True),
)

collections = sa.Table(
    "collections",
    metadata,
    sa.Column("id", sa.String, primary_key=True),
    sa.Column("identity", sa.LargeBinary, nullable=False, index=True),
    sa.Column("name", sa.String),
    sa.Column("created_at", sa.Double, nullable=False),
)

# A collection's decisions. Each outlasts its review.
collected = sa.Table(
    "collected",
    metadata,
    sa.Column(
        "collection_id", sa.ForeignKey("collections.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("decision", sa.String, nullable=False),
    sa.Column("play", sa.String, nullable=False),
    sa.Column("played_at", sa.Double, nullable=False),
    sa.Column("review_id", sa.String, index=True),
    sa.Column("game", sa.Integer),
    sa.Column("turn", sa.Integer),
    sa.Column("judged", sa.JSON, nullable=False),
)

# A star outlasts the review in which it was set.
stars = sa.Table(
    "stars",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("position", sa.String, primary_key=True),
    sa.Column("roll", sa.String, primary_key=True),
    sa.Column("decision", sa.String, nullable=False),
    sa.Column("note", sa.String, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("review_id", sa.String, index=True),
    sa.Column("game", sa.Integer),
    sa.Column("turn", sa.Integer),
)

# The schedule of a puzzle that has been tried. A card that is not `from_book` is daily practice's.
# An exercise, whose ID is its `decision`, has one once it is failed.
cards = sa.Table(
    "cards",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("from_book", sa.Boolean, primary_key=True),
    sa.Column("decision", sa.String, primary_key=True),
    sa.Column("stability", sa.Double, nullable=False),  # these four are FSRS's
    sa.Column("difficulty", sa.Double, nullable=False),
    sa.Column("scheduled_at", sa.Double, nullable=False),  # on the day of the last try
    sa.Column("due", sa.Double, nullable=False),
    # The last first try in any round.
    sa.Column("tried_at", sa.Double, nullable=False),
    sa.Column("was_right", sa.Boolean, nullable=False),
)

# A puzzle's first try in the latest round of a deck.
tries = sa.Table(
    "tries",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("decision", sa.String, primary_key=True),
    sa.Column("deck", sa.String, primary_key=True),
    sa.Column("day", sa.Double, nullable=False),  # its noon, as in a `Schedule`
    sa.Column("tried_at", sa.Double, nullable=False),
    sa.Column("was_right", sa.Boolean, nullable=False),
    sa.Column("is_open", sa.Boolean, nullable=False),  # it is yet to be solved or shown
    sa.Index("ix_tries_round", "identity", "deck", "tried_at"),
)

# The puzzles of the latest round of a deck that goes by the schedules.
deals = sa.Table(
    "deals",
    metadata,
    sa.Column("identity", sa.LargeBinary, primary_key=True),
    sa.Column("deck", sa.String, primary_key=True),
    sa.Column("day", sa.Double, nullable=False),
    sa.Column("dealt_at", sa.Double, nullable=False),
    sa.Column("is_extra", sa.Boolean, nullable=False),  # it also takes puzzles that are not due
    sa.Column("puzzles", sa.JSON, nullable=False),
)
