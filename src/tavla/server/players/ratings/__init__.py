"""Ratings: each result is counted as it is stored, and a correction has later ones recounted."""
