"""Tables: the matches that are played on this server."""
