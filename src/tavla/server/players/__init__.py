"""Players: their accounts, their profiles and their ratings."""
