"""Reviews, progress and practice without HTTP, for any host that has a database."""
