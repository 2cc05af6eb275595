"""The queue of reviews, and the worker that judges them."""
