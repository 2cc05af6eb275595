"""Judging plays, and saying why. The engine is loaded at the first review."""

from tavla.analysis.facts import Fact
from tavla.analysis.review import GameReview, Review, Tally, review_match
from tavla.analysis.verdict import Verdict

__all__ = ["Fact", "GameReview", "Review", "Tally", "Verdict", "review_match"]
