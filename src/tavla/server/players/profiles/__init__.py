"""What anyone may know of a player: her name, rating and profile, and the ranking."""
