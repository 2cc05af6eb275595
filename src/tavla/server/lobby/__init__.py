"""Who is here, open offers, and tables to watch."""
