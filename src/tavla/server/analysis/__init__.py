"""The engine's answers about one position: rankings, deep looks and rollouts."""
