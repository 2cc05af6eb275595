"""What the browser client needs besides the game: its texts, and links to share."""
