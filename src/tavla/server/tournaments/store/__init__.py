"""The database queries for tournaments."""
