"""What the two players at a table say to each other."""
