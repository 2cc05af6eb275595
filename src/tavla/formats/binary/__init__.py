"""The binary match files of BGBlitz and eXtreme Gammon."""
