"""The .mat and .txt match files that most backgammon programs read and write."""
