"""Tournaments on real boards and online: who may change one, its storage, and its tables."""
