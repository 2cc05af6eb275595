"""Making networks by self-play, and measuring them against each other."""
