"""A player's own affairs: her name, devices, keys and data."""
