"""A table's stored state and the changes that it allows, without any I/O."""
