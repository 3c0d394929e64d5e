"""A noisy map, x' = gain sin(x) + noise z. Put your own step in its place.

The series and the true law of the future both come from it. If the state is more than the last
reading, add resume(self, context, draws, rng), which draws the state given a context.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


class Simulator:
    # The share of draws in this range is scored as share_middle.
    regions = {"middle": (-0.5, 0.5)}
    # These contexts are scored on their own too.
    slices = {"near_zero": lambda context: abs(context[-1]) < 0.5}

    # Each argument is an option, as in python:file=@NAME@.py,gain=3
    def __init__(self, gain: float = 2.0, noise: float = 0.6) -> None:
        self.gain = gain
        self.noise = noise

    def start(self, paths: int, rng: np.random.Generator) -> Array:
        """The state in which a series begins, as paths x size."""
        state = np.zeros((paths, 1))
        for _ in range(50):
            state, _readings = self.step(state, rng)
        return state

    def step(self, state: Array, rng: np.random.Generator) -> tuple[Array, Array]:
        """The next state, and a reading for each path. Take all randomness from `rng`."""
        state = self.gain * np.sin(state) + self.noise * rng.standard_normal(state.shape)
        return state, state[:, 0]
