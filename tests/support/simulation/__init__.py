"""The model and the checks of tests/test_simulation.py."""
