"""The rules of a club that need no server: ratings, and when two names are the same."""
