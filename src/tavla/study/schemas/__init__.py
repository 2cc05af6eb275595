"""The JSON of reviews, progress and practice."""
