"""A player's private calendar feed."""
