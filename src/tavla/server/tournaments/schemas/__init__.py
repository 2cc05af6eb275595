"""The JSON of tournaments. docs/tournaments.md describes the public part."""
