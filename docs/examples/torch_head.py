"""A mixture density network for one step, rolled out over the horizon."""

import copy

import numpy as np
import torch
from headbench import Floats, Windows
from torch import nn
from torch.distributions import Categorical, MixtureSameFamily, Normal


class Mixture:
    def __init__(
        self, width: int = 64, components: int = 4, steps: int = 1000, rate: float = 3e-3
    ) -> None:
        torch.set_num_threads(1)  # cells run side by side, and results vary with the thread count
        self.steps = steps
        self.rate = rate
        self.network = nn.Sequential(
            nn.LazyLinear(width),
            nn.SiLU(),
            nn.Linear(width, width),
            nn.SiLU(),
            nn.Linear(width, 3 * components),
        )

    def fit(self, train: Windows, validation: Windows, rng: np.random.Generator) -> None:
        optimizer = torch.optim.AdamW(self.network.parameters(), self.rate)
        checkpoints = []
        for step in range(1, self.steps + 1):
            optimizer.zero_grad()
            self.loss(train[rng.integers(len(train), size=256)]).backward()
            optimizer.step()
            if step % 100 == 0 or step == self.steps:
                checkpoints.append((self.loss(validation).item(), copy.deepcopy(self.network)))
        _, self.network = min(checkpoints, key=lambda checkpoint: checkpoint[0])

    @torch.no_grad()
    def sample(self, contexts: Windows, draws: int, rng: np.random.Generator) -> Floats:
        paths = torch.from_numpy(contexts.context).repeat_interleave(draws, dim=0)
        for _ in range(contexts.horizon):
            value = self.next_value(paths[:, -contexts.context_length :]).sample()
            paths = torch.column_stack([paths, value])
        return paths[:, -contexts.horizon :].reshape(len(contexts), draws, -1).numpy()

    def next_value(self, context: torch.Tensor) -> MixtureSameFamily:
        logits, shifts, spreads = self.network(context).chunk(3, dim=1)
        normals = Normal(context[:, -1:] + shifts, nn.functional.softplus(spreads) + 1e-3)
        return MixtureSameFamily(Categorical(logits=logits), normals)

    def loss(self, windows: Windows) -> torch.Tensor:
        law = self.next_value(torch.from_numpy(windows.context))
        return -law.log_prob(torch.from_numpy(windows.future[:, 0])).mean()
