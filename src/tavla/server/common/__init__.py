"""What every part of the server may use: settings, addresses, the log and the clock."""
