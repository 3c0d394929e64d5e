"""Ridge regression from the context to the future, plus a validation window's errors."""

import numpy as np
from headbench import Floats, Windows


class Ridge:
    def __init__(self, penalty: float = 1.0) -> None:
        self.penalty = penalty

    def fit(self, train: Windows, validation: Windows, rng: np.random.Generator) -> None:
        inputs = features(train)
        gram = inputs.T @ inputs + self.penalty * np.eye(inputs.shape[1])
        self.weights = np.linalg.solve(gram, inputs.T @ train.future).astype(np.float32)
        self.errors = validation.future - features(validation) @ self.weights

    def sample(self, contexts: Windows, draws: int, rng: np.random.Generator) -> Floats:
        means = features(contexts) @ self.weights
        return means[:, np.newaxis] + rng.choice(self.errors, (len(contexts), draws))


def features(windows: Windows) -> Floats:
    return np.insert(windows.context, 0, 1, axis=1)
