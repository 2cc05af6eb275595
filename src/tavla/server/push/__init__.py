"""Web Push: tells a closed browser of what waits for its player."""
