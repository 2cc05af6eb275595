"""The rule book as code, on the standard library alone."""
