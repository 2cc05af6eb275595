"""Tournaments: their draws, results and standings, without a server."""
