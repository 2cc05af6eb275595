"""The JSON of a position's checkers, legal steps and ranked plays."""
