"""Evaluating boards and ranking plays, by looking ahead or by rolling out."""
