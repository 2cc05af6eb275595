"""Questions about a position that need no table, and the JSON form of its plays."""
