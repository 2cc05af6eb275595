"""A database in an SQLite file.

Nothing but SQLite may open a file that is in use. Closing it in any other way drops all of the
process's locks on it, and the next connection to close then deletes the live `-wal` file.
"""
