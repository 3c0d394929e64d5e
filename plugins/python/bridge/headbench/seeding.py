import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np


@contextmanager
def seeded(seed: int) -> Iterator[np.random.Generator]:
    """Seeds the global generators and gives a new one, each with a stream of its own."""
    for_random, for_numpy, for_torch = np.random.SeedSequence(seed).generate_state(3).tolist()
    random.seed(for_random)
    np.random.seed(for_numpy)
    torch = sys.modules.get("torch")
    if torch:
        torch.manual_seed(for_torch)
    yield np.random.default_rng(seed)
    if not torch and "torch" in sys.modules:
        print("torch was imported too late to be seeded; import it at the top of the file")
