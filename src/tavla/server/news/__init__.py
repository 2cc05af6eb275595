"""The news that something has changed: the bus that carries it, and the sockets that send it."""
