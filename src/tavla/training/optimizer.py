"""Adam in the eigenbasis of a layer's gradients, the method known as SOAP.

A board's inputs are strongly correlated, which plain Adam cannot undo.
"""

import numpy as np

from tavla.engine.kernels.layout import Floats

_MOMENTUM = 0.9
_MEMORY = 0.99
_STEPS_PER_BASIS = 80
_STEPS_PER_SAMPLE = 4
_WEIGHT_DECAY = 0.01
_TINY = 1e-20  # keeps the moments of silent units from becoming denormal


class Optimizer:
    """Updates one layer in place. `state` is all that a checkpoint needs."""

    def __init__(self, layer: Floats) -> None:
        rows, columns = layer.shape
        self.layer = layer
        self.state: dict[str, Floats] = {
            "mean": np.zeros_like(layer),
            "square": np.zeros_like(layer),
            "left_spread": np.zeros((rows, rows), np.float32),
            "right_spread": np.zeros((columns, columns), np.float32),
            "left": np.eye(rows, dtype=np.float32),
            "right": np.eye(columns, dtype=np.float32),
        }

    def step(self, gradient: Floats, rate: float, number: int) -> None:
        """Take step `number`, counted from 0."""
        state = self.state
        if number % _STEPS_PER_SAMPLE == 0:
            for name, matrix in (("left_spread", gradient), ("right_spread", gradient.T)):
                state[name] *= _MEMORY**_STEPS_PER_SAMPLE
                state[name] += matrix @ matrix.T + _TINY
        if number % _STEPS_PER_BASIS == 0:
            self._turn_bases()
        rotated = state["left"].T @ gradient @ state["right"]
        state["mean"] += (1 - _MOMENTUM) * (rotated - state["mean"]) + _TINY
        state["square"] += (1 - _MEMORY) * (rotated * rotated - state["square"]) + _TINY
        unbiased = (1 - _MEMORY ** (number + 1)) ** 0.5 / (1 - _MOMENTUM ** (number + 1))
        direction = state["mean"] / np.sqrt(state["square"])
        self.layer *= 1 - rate * _WEIGHT_DECAY
        self.layer -= rate * unbiased * (state["left"] @ direction @ state["right"].T)

    def _turn_bases(self) -> None:
        """Move to the current eigenvectors, taking both moments along."""
        state = self.state
        left, right = (np.linalg.eigh(state[name])[1] for name in ("left_spread", "right_spread"))
        left_turn, right_turn = left.T @ state["left"], state["right"].T @ right
        state["mean"] = left_turn @ state["mean"] @ right_turn
        state["square"] = (left_turn**2 + _TINY**0.5) @ state["square"] @ (right_turn**2)
        state["left"], state["right"] = left, right
