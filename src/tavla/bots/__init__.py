"""Plays on a server as a bot, through the public protocol alone."""

from tavla.bots.running import run_bot

__all__ = ["run_bot"]
