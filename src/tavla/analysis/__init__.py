"""Judging plays, and saying why."""
