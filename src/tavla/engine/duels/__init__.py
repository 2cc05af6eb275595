"""Duels: two players over many games, and who can be such a player."""
