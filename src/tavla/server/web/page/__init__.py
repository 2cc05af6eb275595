"""What the browser client needs besides the game: its files and texts, and links to share."""
