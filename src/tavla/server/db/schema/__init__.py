"""The database as the newest migration leaves it, in a module for each feature."""

from tavla.server.db.schema import lobby, people, push, seasons, study, tournaments
from tavla.server.db.schema.matches import events, named_seats, ratings, results, seats, tables
from tavla.study.store.schema import metadata

__all__ = ["events", "metadata", "named_seats", "ratings", "results", "seats", "tables"]
__all__ += ["lobby", "people", "push", "seasons", "study", "tournaments"]
