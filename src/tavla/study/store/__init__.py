"""The study's SQL. Each function works in its caller's transaction."""
