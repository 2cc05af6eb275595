"""A table's state, the actions that change it and its views, without any I/O."""
