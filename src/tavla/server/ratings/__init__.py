"""Ratings, which follow from the stored results."""
