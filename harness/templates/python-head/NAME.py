"""A linear forecast with normal errors. Put your own in its place.

Values are scaled to mean 0 and deviation 1. Only `fit` and `sample` are required.
"""

from typing import Any

import numpy as np
from headbench import Floats, Windows, record


class Head:
    # These have no effect on `fit`, so a sweep over them trains once.
    sampling_options = ("spread",)

    # Each argument is an option, as in python:file=@NAME@.py,penalty=10
    def __init__(self, penalty: float = 1.0, spread: float = 1.0) -> None:
        self.penalty = penalty
        self.spread = spread

    def fit(self, train: Windows, validation: Windows, rng: np.random.Generator) -> None:
        self.refit(train, rng)
        errors = validation.future - inputs_of(validation) @ self.weights
        # The floor keeps a series that never moves from having no spread at all.
        covariance = errors.T.astype(float) @ errors / len(errors) + 1e-6 * np.eye(train.horizon)
        self.factor = np.linalg.cholesky(covariance)
        record("parameters", self.weights.size)

    def refit(self, windows: Windows, rng: np.random.Generator) -> None:
        """For a real forecast, this is also called after `fit`, with all the data."""
        inputs = inputs_of(windows)
        gram = inputs.T @ inputs + self.penalty * np.eye(inputs.shape[1])
        self.weights = np.linalg.solve(gram, inputs.T @ windows.future)

    def sample(self, contexts: Windows, draws: int, rng: np.random.Generator) -> Floats:
        means = inputs_of(contexts) @ self.weights
        noise = rng.standard_normal((len(contexts), draws, contexts.horizon)) @ self.factor.T
        return means[:, np.newaxis] + self.spread * noise

    def log_density(self, contexts: Windows, values: Floats) -> Floats:
        """Of each value, as the first step after its context."""
        deviation = self.spread * self.factor[0, 0]
        z = (values - inputs_of(contexts) @ self.weights[:, 0]) / deviation
        return -z * z / 2 - np.log(deviation * np.sqrt(2 * np.pi))

    def save(self) -> dict[str, Any]:
        return {"weights": self.weights, "factor": self.factor}

    def restore(self, arrays: dict[str, Any]) -> None:
        self.weights, self.factor = arrays["weights"], arrays["factor"]


def inputs_of(windows: Windows) -> Any:
    return np.insert(windows.context.astype(float), 0, 1, axis=1)
