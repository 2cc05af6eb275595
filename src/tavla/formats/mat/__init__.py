"""Jellyfish's `.mat` text format, which most backgammon programs read and write."""
