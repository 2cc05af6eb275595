"""Reading and writing match files and position IDs."""
