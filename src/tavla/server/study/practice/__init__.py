"""Puzzles from a student's mistakes and from the opening book, and their schedule."""
