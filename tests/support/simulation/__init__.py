"""The model, the rules and the checks of tests/test_simulation.py."""
