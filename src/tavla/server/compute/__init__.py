"""Runs the engine on threads apart from the event loop."""
