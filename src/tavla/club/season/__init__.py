"""A season: its members, and the table that follows from its nights. All is without I/O."""
