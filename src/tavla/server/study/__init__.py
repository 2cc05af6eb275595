"""Reviews, rankings and rollouts."""
