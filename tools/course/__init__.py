"""Draws the course from the engine's games, and tries its rules of thumb."""
