"""What the owner of the server can do about its players."""
