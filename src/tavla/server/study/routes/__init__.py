"""The routes of reviews, progress and practice."""
