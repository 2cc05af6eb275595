"""Searches a student's own decisions, in an index that follows from her judged games."""
