"""What the browser client needs besides the game: its texts, its cookie and links to share."""
