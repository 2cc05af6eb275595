"""Reads a list of names as people paste it, and accounts for every line and cell.

`rows.py` cuts the text into cells. `cells.py` and `headings.py` say what one cell may be, and
`guess.py` where the names are. `preview.py` puts the organiser's choices over that guess.
"""
