"""The compiled core. Nothing here allocates, raises or holds the GIL."""
