"""Database connections, the schema and its migrations."""
