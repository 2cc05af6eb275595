"""The lobby: its offers, and who is there."""
