"""The players whom a player has blocked."""
