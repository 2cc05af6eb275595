"""A season's rows, which its nights change too: its organisers, members and results."""
