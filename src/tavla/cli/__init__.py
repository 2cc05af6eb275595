"""The `tavla` command: one module a command, each importing only what it runs."""
