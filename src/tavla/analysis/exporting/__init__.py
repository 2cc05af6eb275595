"""Judged decisions as a CSV file or an Anki deck."""
