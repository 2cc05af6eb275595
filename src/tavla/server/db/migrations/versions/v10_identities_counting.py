"""The schema of 0.3.0: seats and entries refer to players, and results count as they are stored."""

import contextlib
import json
from typing import Any

import sqlalchemy as sa
from alembic import op

from tavla.club.names import name_key
from tavla.formats.event_json import read_event
from tavla.rules.match import first_state
from tavla.rules.options import Rules
from tavla.rules.position import Position
from tavla.rules.state import Phase
from tavla.server.db.migrations.columns import key, optional, part_of, required

revision = "10"
down_revision = "9"

_INDEXED = {"seats": "token_hash", "remarks": "speaker", "review_jobs": "owner"}
_OTHERS = {"players": "key"} | dict.fromkeys(("reviews", "own_names", "stars", "cards"), "owner")
_FILLS = (
    # The server fills a review's other new columns, as it reads its source again.
    "UPDATE reviews SET legible_turns = turns",
    "INSERT INTO review_keys SELECT id, beginning, FALSE FROM reviews WHERE turns > 0",
    "INSERT INTO outdated_reviews SELECT id, played_at FROM reviews",
    "UPDATE tournaments SET drawn_at = revision",
    "UPDATE tables SET in_tournament = true WHERE id IN (SELECT table_id FROM pairings)",
    "UPDATE tables SET clock_started = sequence > 0 WHERE clock_started IS NULL",
    "UPDATE tables SET dice_source = CASE WHEN id IN (SELECT table_id FROM seats"
    " WHERE seed IS NULL) THEN 'chained' ELSE 'seeded' END WHERE dice_source = 'keyed'",
    # A seat that a code had moved to another token goes back to its player.
    "UPDATE seats SET identity = (SELECT identity FROM players"
    " WHERE id = player_id AND name IS NOT NULL) WHERE player_id IS NOT NULL AND NOT gone",
    "UPDATE seats SET gone = true WHERE player_id IS NOT NULL AND identity IS NULL",
    "UPDATE seats SET player_id = (SELECT id FROM players WHERE players.identity = seats.identity)"
    " WHERE player_id IS NULL",
    "UPDATE seats SET recovery_hash = NULL WHERE player_id IS NOT NULL",
    "UPDATE seats SET name = NULL WHERE player_id IS NOT NULL AND name <> ''"
    " AND table_id IN (SELECT table_id FROM seats WHERE invite OR level IS NOT NULL)",
)
_UNDER_WAY = """
    SELECT id, length, hit_and_run, start_position FROM tables
    WHERE awaited IS NULL AND score_0 < length AND score_1 < length
    AND id NOT IN (SELECT table_id FROM seats WHERE seed IS NULL)
"""
_EVENTS = "SELECT kind, CAST(data AS TEXT) FROM events WHERE table_id = :id ORDER BY sequence"
_EITHER = 2
_LINKED = """
    SELECT tournament_id, entrants.id, player_id, entrants.name, name_key
    FROM entrants JOIN players ON players.id = player_id
"""
_NAME_AFTER = """
    UPDATE entrants SET name = '', named_after = :player WHERE tournament_id = :of AND id = :id
"""
_UNCOUNTED = """
    SELECT id, tournament_id, finished_at FROM tournament_results WHERE number IS NULL
    UNION ALL SELECT table_id, NULL, finished_at FROM results WHERE rated AND number IS NULL
    ORDER BY finished_at, id
"""
_LAST_NUMBER = """
    SELECT max(number)
    FROM (SELECT number FROM results UNION ALL SELECT number FROM tournament_results) AS numbers
"""
_NUMBER_IN_TOURNAMENT = """
    UPDATE tournament_results SET number = :number, change_0 = 0, change_1 = 0,
    rating_0 = (SELECT rating FROM players WHERE players.id = player_0),
    rating_1 = (SELECT rating FROM players WHERE players.id = player_1)
    WHERE tournament_id = :of AND id = :id
"""
_ADD_RATINGS = """
    INSERT INTO ratings SELECT table_id, id, rating, 0
    FROM results JOIN players ON id IN (player_0, player_1) WHERE table_id = :id
"""


def upgrade() -> None:
    """Change the schema, and fill what is new as far as other rows tell."""
    _change_schema()
    for statement in _FILLS:
        op.execute(statement)
    with op.batch_alter_table("seats") as seats:
        seats.create_check_constraint("no_code", "player_id IS NULL OR recovery_hash IS NULL")
    _fill_awaited()
    _name_entries()
    _number_results()


def _run(statement: str, **values: object) -> Any:
    return op.get_bind().execute(sa.text(statement), values)


def _change_schema() -> None:
    def zeroed(kind: object, *names: str) -> list[sa.Column[object]]:
        return required(kind, *names, server_default="0")

    for table, former in (_INDEXED | _OTHERS).items():
        op.alter_column(table, former, new_column_name="identity")
    for table, former in _INDEXED.items():
        op.drop_index(f"ix_{table}_{former}", table)
        op.create_index(f"ix_{table}_identity", table, ["identity"])
    op.drop_column("review_jobs", "awaited_until")
    with op.batch_alter_table("seats") as seats:
        seats.alter_column("name", nullable=True)
    for table, columns in (
        ("tables", zeroed(sa.Boolean, "in_tournament", "awaits_link")),
        ("tables", optional(sa.String, "first_match")),
        ("seats", optional(sa.LargeBinary, "left_by", index=True)),
        ("reviews", zeroed(sa.Integer, "legible_turns", "faults", "helped")),
        ("reviews", zeroed(sa.Boolean, "nameless")),
        ("mistakes", zeroed(sa.Boolean, "helped")),
        ("tournaments", zeroed(sa.Integer, "drawn_at")),
        ("pairings", zeroed(sa.Integer, "revision")),
        ("entrants", optional(sa.String, "named_after", index=True)),
    ):
        for column in columns:
            op.add_column(table, column)
    op.create_index("ix_seats_player_id", "seats", ["player_id"])
    op.create_index("ix_reviews_faults", "reviews", ["identity", "faults"])
    op.create_index("ix_pairings_revision", "pairings", ["tournament_id", "revision"])
    op.create_table(
        "review_keys",
        part_of("reviews", "review_id"),
        key("key", sa.String, index=True),
        *required(sa.Boolean, "sound"),
    )
    op.create_table(
        "outdated_reviews",
        part_of("reviews", "review_id"),
        *required(sa.Double, "played_at", index=True),
    )
    op.create_table(
        "recounts",
        key("id", sa.String),
        *required(sa.Integer, "number"),
        *required(sa.JSON, "players"),
    )


def _fill_awaited() -> None:
    """0.1.0 did not store whose turn it is."""
    for table_id, length, hit_and_run, start in _run(_UNDER_WAY).all():
        with contextlib.suppress(ValueError, TypeError):  # damage is reported when it is opened
            position = Position.from_id(start) if start else None
            match = first_state(Rules(hit_and_run=bool(hit_and_run)), length, position, (0, 0))
            for kind, data in _run(_EVENTS, id=table_id).all():
                match = match.after(read_event({"kind": kind, **json.loads(data)}))
            if match.phase is not Phase.NEXT_GAME:
                seat = 1 - match.offer.player if match.offer else match.player
                _run("UPDATE tables SET awaited = :seat WHERE id = :id", id=table_id, seat=seat)
    _run("UPDATE tables SET awaited = :seat WHERE awaited IS NULL", seat=_EITHER)


def _name_entries() -> None:
    """The log tells which entries' names were typed, and which were copied at a join."""
    named_after: dict[tuple[str, int], str | None] = {}
    log = sa.text("SELECT tournament_id, player_id, entry FROM tournament_log ORDER BY revision")
    for of, player, entry in op.get_bind().execute(log.columns(entry=sa.JSON)):
        for entrant in entry.get("entrants", ()):
            if entry["kind"] in ("create", "enter", "rename"):
                named_after[of, entrant] = None
            elif entry["kind"] in ("join", "approve"):
                named_after.setdefault((of, entrant), entry.get("player", player))
    for of, entrant, player, name, her_key in _run(_LINKED).all():
        if named_after.get((of, entrant)) or name_key(name) == her_key:
            named_after[of, entrant] = player
    for (of, entrant), player in named_after.items():
        if player:
            _run(_NAME_AFTER, of=of, id=entrant, player=player)


def _number_results() -> None:
    """0.2.0 counted a result only once a rating was read. The server recounts from the first."""
    first, uncounted = (_run(_LAST_NUMBER).scalar() or 0) + 1, _run(_UNCOUNTED).all()
    for number, (result, of, _) in enumerate(uncounted, start=first):
        if of:
            _run(_NUMBER_IN_TOURNAMENT, number=number, of=of, id=result)
        else:
            _run("UPDATE results SET number = :n WHERE table_id = :id", n=number, id=result)
            _run(_ADD_RATINGS, id=result)
    if uncounted:
        _run("INSERT INTO recounts VALUES ('upgrade', :first, '[]')", first=first)
