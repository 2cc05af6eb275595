"""Seasons: who may change one, and how it is shown."""
